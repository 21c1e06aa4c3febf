// FORMAT: 1
// LLVM must not take the module's own functions for C's, which would give 4 + 5.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 28
func.func private @sqrt(%x: f64) -> f64 {
  %twice = arith.addf %x, %x : f64
  return %twice : f64
}
func.func @abs(%x: i32) -> i32 attributes {no_inline} {
  %one = arith.constant 1 : i32
  %next = arith.addi %x, %one : i32
  return %next : i32
}
func.func @main() -> i64 {
  %sixteen = arith.constant 16.0 : f64
  %minus = arith.constant -5 : i32
  %x = call @sqrt(%sixteen) : (f64) -> f64
  %y = call @abs(%minus) : (i32) -> i32
  %a = arith.fptosi %x : f64 to i64
  %b = arith.extsi %y : i32 to i64
  %sum = arith.addi %a, %b : i64
  return %sum : i64
}
