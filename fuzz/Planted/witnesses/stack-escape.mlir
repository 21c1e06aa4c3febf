// FORMAT: 1
// PIPELINE: planted-stack-escape
// KIND: undefined-behavior
// WHY: undefined use-after-return
// PASS: planted-stack-escape
// REASON: @f1: use after return
// ENTRY: f1
// INPUTS: []
// EXPECTED: poison
// ACTUAL: use after return
module {
  func.func @f1() -> memref<i32> {
    %alloc = memref.alloc() : memref<i32>
    return %alloc : memref<i32>
  }
}
