// FORMAT: 1
// PIPELINE: planted-dim-operand
// KIND: wrong-result
// WHY: differs
// PASS: planted-dim-operand
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @main() -> index {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc(%c1, %c0) : memref<1x?x?xi32>
    %c2 = arith.constant 2 : index
    %dim = memref.dim %alloc, %c2 : memref<1x?x?xi32>
    return %dim : index
  }
}
