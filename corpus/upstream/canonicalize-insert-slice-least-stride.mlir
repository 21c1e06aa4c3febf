// FORMAT: 1
// A constant stride is the least index, which also stands for a dynamic one.
// The pass reads memory that is not its own, so no kind is expected.
// EXPECT: known-fault
// PIPELINE: canonicalize
// PASS: canonicalize
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: index) -> tensor<1xi32> {
    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
    %inserted_slice = tensor.insert_slice %arg0 into %arg0[%arg1] [1] [%c-9223372036854775808] : tensor<1xi32> into tensor<1xi32>
    return %inserted_slice : tensor<1xi32>
  }
}
