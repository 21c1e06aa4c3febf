// FORMAT: 1
// A `spirv.ReturnValue` cannot lose its operand, so the unused result stays.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: pass
// RESULT: 3
spirv.module Logical GLSL450 {
  spirv.func @f(%a: i32, %unused: i32) -> i32 "None" attributes {sym_visibility = "private"} {
    spirv.ReturnValue %a : i32
  }
}
func.func @main() -> i64 {
  %r = arith.constant 3 : i64
  return %r : i64
}
