// FORMAT: 1
// PIPELINE: convert-to-llvm{dynamic=true}
// The data layout gives index 32 bits.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
func.func @f(%a: i64) -> i64 {
  %i = arith.index_cast %a : i64 to index
  %s = index.sizeof
  %j = arith.addi %i, %s : index
  %r = arith.index_cast %j : index to i64
  return %r : i64
}
}
