// In @corner the slice starts before the insertion and runs into it.
// PIPELINE: planted-corner-strided-overlap
func.func @ordinary(%part: vector<2xi32>, %whole: vector<6xi32>) -> vector<3xi32> {
  %v = vector.insert_strided_slice %part, %whole {offsets = [3], strides = [1]} : vector<2xi32> into vector<6xi32>
  %r = vector.extract_strided_slice %v {offsets = [0], sizes = [3], strides = [1]} : vector<6xi32> to vector<3xi32>
  return %r : vector<3xi32>
}

func.func @corner(%part: vector<2xi32>, %whole: vector<6xi32>) -> vector<3xi32> {
  %v = vector.insert_strided_slice %part, %whole {offsets = [3], strides = [1]} : vector<2xi32> into vector<6xi32>
  %r = vector.extract_strided_slice %v {offsets = [1], sizes = [3], strides = [1]} : vector<6xi32> to vector<3xi32>
  return %r : vector<3xi32>
}
