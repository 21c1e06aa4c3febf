// FORMAT: 1
// index.ceildivs negates the least index, and so gets the sign wrong.
// EXPECT: known-fault
// PIPELINE: convert-index-to-llvm
// KIND: wrong-result
// PASS: convert-index-to-llvm
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [-9223372036854775808 : index]
// EXPECTED: -4611686018427387904
// ACTUAL: 4611686018427387904
module {
  func.func @f(%arg0: index) -> index {
    %c2 = arith.constant 2 : index
    %0 = index.ceildivs %arg0, %c2
    return %0 : index
  }
}
