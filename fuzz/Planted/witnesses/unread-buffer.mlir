// FORMAT: 1
// PIPELINE: planted-unread-buffer
// KIND: wrong-result
// WHY: differs
// PASS: planted-unread-buffer
// REASON: @f1: result 0 differs
// ENTRY: f1
// INPUTS: [3 : i32]
// EXPECTED: 3
// ACTUAL: poison
module {
  func.func @f1(%arg0: i32) -> memref<*xi32> {
    %alloc = memref.alloc() : memref<i32>
    memref.store %arg0, %alloc[] : memref<i32>
    %cast = memref.cast %alloc : memref<i32> to memref<*xi32>
    return %cast : memref<*xi32>
  }
}
