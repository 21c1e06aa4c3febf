// FORMAT: 1
// PIPELINE: planted-yield-empty
// KIND: wrong-result
// WHY: differs
// PASS: planted-yield-empty
// REASON: @f1: result 0 differs
// ENTRY: f1
// INPUTS: [3 : index]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @f1(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg1 = %c0 to %c0 step %arg0 iter_args(%arg2 = %arg0) -> (index) {
      scf.yield %c0 : index
    }
    return %0 : index
  }
}
