func.func @f(%a: i32, %b: i32) -> i32 {
  %m = memref.alloc() : memref<2xi32>
  %d = arith.subi %a, %b : i32
  affine.store %d, %m[1] : memref<2xi32>
  %x = affine.load %m[1] : memref<2xi32>
  %y = affine.load %m[1] : memref<2xi32>
  memref.dealloc %m : memref<2xi32>
  %r = arith.addi %x, %y : i32
  return %r : i32
}
func.func @main() -> i32 {
  %a = arith.constant 25 : i32
  %b = arith.constant 4 : i32
  %r = call @f(%a, %b) : (i32, i32) -> i32
  return %r : i32
}
