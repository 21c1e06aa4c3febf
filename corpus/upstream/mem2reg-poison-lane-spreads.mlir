// FORMAT: 1
// A load of one lane becomes a bitcast of the whole vector, so another lane's poison reaches it.
// EXPECT: known-fault
// PIPELINE: mem2reg
// KIND: wrong-result
// WHY: differs
// PASS: mem2reg
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[0, -1]> : vector<2xi32>, 2 : i32]
// EXPECTED: 0
// ACTUAL: poison
module {
  func.func @main(%arg0: vector<2xi32>, %arg1: i32) -> i32 {
    %0 = llvm.alloca %arg1 x vector<2xi32> : (i32) -> !llvm.ptr
    %1 = llvm.or disjoint %arg0, %arg0 : vector<2xi32>
    llvm.store %1, %0 : vector<2xi32>, !llvm.ptr
    %2 = llvm.load %0 : !llvm.ptr -> i32
    return %2 : i32
  }
}
