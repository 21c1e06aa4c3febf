// FORMAT: 1
// Translation to LLVM IR crashes on an llvm.switch that passes values and has no case.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 7
func.func @main() -> i64 {
  %flag = arith.constant 1 : i32
  %x = arith.constant 7 : i64
  cf.switch %flag : i32, [default: ^exit(%x : i64)]
^exit(%r: i64):
  return %r : i64
}
