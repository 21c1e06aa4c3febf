// FORMAT: 1
// An index whose low 32 bits match a case is not that case.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 2
func.func @main() -> i64 {
  %big = arith.constant 4294967297 : index
  %r = scf.index_switch %big -> i64
  case 1 {
    %one = arith.constant 1 : i64
    scf.yield %one : i64
  }
  default {
    %two = arith.constant 2 : i64
    scf.yield %two : i64
  }
  return %r : i64
}
