// FORMAT: 1
// A carried tensor gets the static size of its initial value, although it grows on each trip.
// EXPECT: known-fault
// RESULT: [0, 0, 0, 0, 0, 0, 0, 0]
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: ForOpTensorCastFolder
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: [0, 0, 0, 0, 0, 0, 0, 0]
// ACTUAL: poison
module {
  func.func @main() -> tensor<?xi32> {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %concat = tensor.concat dim(0) %cst, %cst : (tensor<1xi32>, tensor<1xi32>) -> tensor<?xi32>
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg0 = %c0 to %c2 step %c1 iter_args(%arg1 = %concat) -> (tensor<?xi32>) {
      %concat_0 = tensor.concat dim(0) %arg1, %arg1 : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
      scf.yield %concat_0 : tensor<?xi32>
    }
    return %0 : tensor<?xi32>
  }
}
