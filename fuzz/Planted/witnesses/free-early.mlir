// FORMAT: 1
// PIPELINE: planted-free-early
// KIND: undefined-behavior
// WHY: undefined use-after-free
// PASS: planted-free-early
// REASON: @main: use after free
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: a defined run
// ACTUAL: use after free
module {
  func.func @main(%arg0: i32) {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc() : memref<4xi8>
    %view = memref.view %alloc[%c0][] : memref<4xi8> to memref<1xi32>
    memref.store %arg0, %view[%c0] : memref<1xi32>
    memref.dealloc %alloc : memref<4xi8>
    return
  }
}
