// FORMAT: 1
// @malloc is renamed, and its call must still take its convention.
// PIPELINE: assay-lower-to-llvm
func.func private @malloc(%x: i64) -> i64 attributes {CConv = #llvm.cconv<fastcc>} {
  return %x : i64
}
func.func @main(%x: i64) -> i64 {
  %r = call @malloc(%x) : (i64) -> i64
  return %r : i64
}
