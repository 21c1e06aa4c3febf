// FORMAT: 1
// Strings are printed directly and numbers by upstream's patterns, in order.
// PIPELINE: assay-lower-to-llvm
memref.global @vector_print_str_0 : memref<i8> = dense<0>
func.func @f(%x: i64) {
  vector.print str "one\n"
  vector.print %x : i64
  vector.print str ""
  vector.print str "two"
  return
}
