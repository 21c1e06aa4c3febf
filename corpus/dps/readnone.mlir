// FORMAT: 1
// Neither half may keep the promise to touch no memory.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 42
func.func @f(%x: i64) -> tensor<1xi64> attributes {llvm.readnone, no_inline} {
  %t = tensor.from_elements %x : tensor<1xi64>
  return %t : tensor<1xi64>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %x = arith.constant 42 : i64
  %t = call @f(%x) : (i64) -> tensor<1xi64>
  %result = tensor.extract %t[%c0] : tensor<1xi64>
  return %result : i64
}
