// FORMAT: 1
// The pass bufferizes an inner module, but inserts none of the copies that its analysis asks for there.
// EXPECT: known-fault
// PIPELINE: one-shot-bufferize
// KIND: wrong-result
// WHY: differs
// PASS: one-shot-bufferize
// REASON: @inner::@main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 0
// ACTUAL: 3
module {
  module @inner {
    func.func @main(%arg0: i32) -> (i32, i32) {
      %c0_i32 = arith.constant 0 : i32
      %from_elements = tensor.from_elements %c0_i32 : tensor<i32>
      %inserted = tensor.insert %arg0 into %from_elements[] : tensor<i32>
      %extracted = tensor.extract %from_elements[] : tensor<i32>
      %extracted_0 = tensor.extract %inserted[] : tensor<i32>
      return %extracted, %extracted_0 : i32, i32
    }
  }
}
