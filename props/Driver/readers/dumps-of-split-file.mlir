// Two parts that define one name differently.
func.func @f(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  return %a : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  return %a : i32
}
