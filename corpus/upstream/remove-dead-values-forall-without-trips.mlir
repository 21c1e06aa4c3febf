// FORMAT: 1
// The result of an scf.forall without trips becomes poison.
// EXPECT: known-fault
// PIPELINE: remove-dead-values
// KIND: wrong-result
// WHY: differs
// PASS: remove-dead-values
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<-1.29289424> : tensor<1xf32>]
// EXPECTED: [-1.2928942]
// ACTUAL: [poison]
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = scf.forall (%arg1) in (0) shared_outs(%arg2 = %arg0) -> (tensor<1xf32>) {
      scf.forall.in_parallel {
      }
    }
    return %0 : tensor<1xf32>
  }
}
