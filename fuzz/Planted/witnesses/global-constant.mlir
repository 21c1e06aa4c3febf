// FORMAT: 1
// PIPELINE: planted-global-constant
// KIND: wrong-result
// WHY: differs
// PASS: planted-global-constant
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 3
// ACTUAL: 1
module {
  memref.global "private" @g1 : memref<i32> = dense<1>
  func.func @main(%arg0: i32) -> i32 {
    %0 = memref.get_global @g1 : memref<i32>
    memref.store %arg0, %0[] : memref<i32>
    %1 = memref.load %0[] : memref<i32>
    return %1 : i32
  }
}
