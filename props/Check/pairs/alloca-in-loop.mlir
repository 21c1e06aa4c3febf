// WANT: no pass
// scf.for is an allocation scope, so the second module reads a released buffer.
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %o = memref.alloca() : memref<i32>
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%m = %o) -> memref<i32> {
    memref.store %x, %m[] : memref<i32>
    scf.yield %m : memref<i32>
  }
  %v = memref.load %r[] : memref<i32>
  return %v : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %o = memref.alloca() : memref<i32>
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%m = %o) -> memref<i32> {
    %t = memref.alloca() : memref<i32>
    memref.store %x, %t[] : memref<i32>
    scf.yield %t : memref<i32>
  }
  %v = memref.load %r[] : memref<i32>
  return %v : i32
}
