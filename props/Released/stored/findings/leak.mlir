// FORMAT: 1
// OPT: faulty-opt leak
// LEAKS: on
// KIND: leak
// REASON: @f: a buffer is no longer freed
// ENTRY: f
// INPUTS: []
// EXPECTED: no leak
// ACTUAL: a leak
// DETAILS: allocated by memref.alloc in @f (<output>:3:14)
module {
  func.func @f() {
    %alloc = memref.alloc() : memref<2xi32>
    memref.dealloc %alloc : memref<2xi32>
    return
  }
}
