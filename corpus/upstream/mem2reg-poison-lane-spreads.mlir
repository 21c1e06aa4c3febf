// FORMAT: 1
// A load of one lane becomes a bit cast of the whole vector, of which another lane is poison.
// EXPECT: known-fault
// PIPELINE: mem2reg
// KIND: wrong-result
// WHY: differs
// PASS: mem2reg
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[2, -721965300]> : vector<2xi32>]
// EXPECTED: 0
// ACTUAL: poison
module {
  func.func @main(%arg0: vector<2xi32>) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = llvm.alloca %c1_i32 x vector<2xi32> : (i32) -> !llvm.ptr
    %1 = llvm.lshr %arg0, %arg0 : vector<2xi32>
    llvm.store %1, %0 : vector<2xi32>, !llvm.ptr
    %2 = llvm.load %0 : !llvm.ptr -> i32
    return %2 : i32
  }
}
