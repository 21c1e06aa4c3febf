// FORMAT: 1
// A tiled buffer whose size is no multiple of the tile is passed to a callee that asks for its size.
// PIPELINE: normalize-memrefs
// EXPECT: known-fault
// KIND: wrong-result
// PASS: normalize-memrefs
// RESULT: 45
#tile = affine_map<(i) -> (i floordiv 4, i mod 4)>
func.func private @sum(%m: memref<10xi64, #tile>) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %n = memref.dim %m, %c0 : memref<10xi64, #tile>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> i64 {
    %v = memref.load %m[%i] : memref<10xi64, #tile>
    %t = arith.addi %s, %v : i64
    scf.yield %t : i64
  }
  return %r : i64
}
func.func @main() -> i64 {
  %m = memref.alloc() : memref<10xi64, #tile>
  affine.for %i = 0 to 10 {
    %v = arith.index_cast %i : index to i64
    affine.store %v, %m[9 - %i] : memref<10xi64, #tile>
  }
  %r = call @sum(%m) : (memref<10xi64, #tile>) -> i64
  memref.dealloc %m : memref<10xi64, #tile>
  return %r : i64
}
