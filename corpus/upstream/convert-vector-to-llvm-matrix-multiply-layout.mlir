// FORMAT: 1
// Rows are handed to an intrinsic that takes columns, unless LLVM is given -matrix-default-layout=row-major.
// PIPELINE: convert-vector-to-llvm{vector-contract-lowering=llvmintr}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-vector-to-llvm
func.func @f(%a: vector<2x2xi32>, %b: vector<2x2xi32>, %c: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.contract {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %c : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  return %r : vector<2x2xi32>
}
