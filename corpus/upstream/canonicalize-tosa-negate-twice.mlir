// FORMAT: 1
// Two negations are folded away, although the least integer saturates.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<-32768> : tensor<i16>]
// EXPECTED: -32767
// ACTUAL: -32768
module {
  func.func @main(%arg0: tensor<i16>) -> tensor<i16> {
    %cst = arith.constant dense<0> : tensor<1xi16>
    %0 = tosa.negate %arg0, %cst, %cst : (tensor<i16>, tensor<1xi16>, tensor<1xi16>) -> tensor<i16>
    %1 = tosa.negate %0, %cst, %cst : (tensor<i16>, tensor<1xi16>, tensor<1xi16>) -> tensor<i16>
    return %1 : tensor<i16>
  }
}
