// FORMAT: 1
// An unregistered op may name a function in its properties, and so that function's layout has to stay.
// PIPELINE: assay-normalize-memrefs
// EXPECT: unchanged
// RESULT: 0
func.func private @callee(%m: memref<2xi32, affine_map<(i) -> (i * 2)>>) {
  return
}
func.func @main() -> i32 {
  %zero = arith.constant 0 : i32
  %same = "assay.identity"(%zero) <{callee = @callee}> : (i32) -> i32
  return %same : i32
}
