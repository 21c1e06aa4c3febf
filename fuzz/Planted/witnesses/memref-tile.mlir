// FORMAT: 1
// PIPELINE: planted-memref-tile
// KIND: undefined-behavior
// WHY: undefined out-of-bounds
// PASS: planted-memref-tile
// REASON: @main: out of bounds: index [1, 0] in sizes [1, 2]
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: a defined run
// ACTUAL: out of bounds: index [1, 0] in sizes [1, 2]
module {
  func.func @main(%arg0: i32) {
    %c3 = arith.constant 3 : index
    %alloc = memref.alloc() : memref<3xi32>
    %c1 = arith.constant 1 : index
    scf.for %arg1 = %c1 to %c3 step %c1 {
      memref.store %arg0, %alloc[%arg1] : memref<3xi32>
    }
    return
  }
}
