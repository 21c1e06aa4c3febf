// LLVM 19 and 22 give this kind different numbers.
func.func @f(%m: memref<4xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %old = memref.atomic_rmw maxu %v, %m[%c0] : (i32, memref<4xi32>) -> i32
  return
}
