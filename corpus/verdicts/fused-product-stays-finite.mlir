// FORMAT: 1
// The product overflows by itself, and not in a fused sum.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @dot() -> f64 {
  %a = arith.constant dense<-1.25> : vector<1x1xf64>
  %huge = arith.constant dense<-1.7e308> : vector<1x1xf64>
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
                        iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %huge, %huge : vector<1x1xf64>, vector<1x1xf64> into vector<1x1xf64>
  %x = vector.extract %r[0, 0] : f64 from vector<1x1xf64>
  return %x : f64
}
