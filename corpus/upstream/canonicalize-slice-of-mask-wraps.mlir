// FORMAT: 1
// The offset of a slice is taken from the bound of a mask, which wraps.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: StridedSliceCreateMaskFolder
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-9223372036854775808 : index]
// EXPECTED: [0]
// ACTUAL: [1]
module {
  func.func @main(%arg0: index) -> vector<1xi1> {
    %0 = vector.create_mask %arg0 : vector<2xi1>
    %1 = vector.extract_strided_slice %0 {offsets = [1], sizes = [1], strides = [1]} : vector<2xi1> to vector<1xi1>
    return %1 : vector<1xi1>
  }
}
