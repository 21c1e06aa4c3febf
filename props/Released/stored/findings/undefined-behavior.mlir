// FORMAT: 1
// OPT: faulty-opt undefined-behavior
// LEAKS: on
// KIND: undefined-behavior
// REASON: @f: invalid free: not the start of a heap allocation
// ENTRY: f
// INPUTS: []
// EXPECTED: a defined run
// ACTUAL: invalid free: not the start of a heap allocation
// DETAILS:   at memref.dealloc in @f (<output>:4:5)
// DETAILS:   allocated by memref.alloca in @f (<output>:3:14)
module {
  func.func @f() {
    %alloc = memref.alloc() : memref<2xi32>
    memref.dealloc %alloc : memref<2xi32>
    return
  }
}
