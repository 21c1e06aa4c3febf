// FORMAT: 1
// A C interface stores its results as a struct, which here would have no size.
// PIPELINE: assay-lower-to-llvm{emit-c-interface=true}
// EXPECT: declined
func.func @f(%v: vector<[1]xi32>, %x: i32) -> (vector<[1]xi32>, i32) {
  return %v, %x : vector<[1]xi32>, i32
}
