// FORMAT: 1
// PIPELINE: planted-lowering-free
// KIND: leak
// WHY: leaks
// PASS: planted-lowering-free
// REASON: @main: a buffer is no longer freed
// ENTRY: main
// INPUTS: []
// EXPECTED: no leak
// ACTUAL: a leak
module {
  func.func @main() {
    %alloc = memref.alloc() : memref<index>
    affine.for %arg0 = 0 to 0 {
    }
    memref.dealloc %alloc : memref<index>
    return
  }
}
