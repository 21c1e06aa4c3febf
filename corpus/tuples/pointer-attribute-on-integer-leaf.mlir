// FORMAT: 1
// A tuple has an attribute that the verifier allows on only one of its leaves.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
// RESULT: 6
func.func private @second(%t: tuple<!llvm.ptr, i64> {llvm.noalias}) -> i64 {
  %r = stablehlo.get_tuple_element %t[1] : (tuple<!llvm.ptr, i64>) -> i64
  return %r : i64
}
func.func @main() -> i64 {
  %p = llvm.mlir.zero : !llvm.ptr
  %x = arith.constant 6 : i64
  %t = stablehlo.tuple %p, %x : tuple<!llvm.ptr, i64>
  %r = call @second(%t) : (tuple<!llvm.ptr, i64>) -> i64
  return %r : i64
}
