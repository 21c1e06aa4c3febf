// Two reductions of one type combine differently.
// PIPELINE: planted-corner-shared-combiner
func.func @corner(%m: memref<4xi32>, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r:2 = scf.parallel (%i) = (%c0) to (%c4) step (%c1) init (%x, %x) -> (i32, i32) {
    %e = memref.load %m[%i] : memref<4xi32>
    scf.reduce(%e, %e : i32, i32) {
    ^bb0(%a: i32, %b: i32):
      %sum = arith.addi %a, %b : i32
      scf.reduce.return %sum : i32
    }, {
    ^bb0(%a: i32, %b: i32):
      %most = arith.maxsi %a, %b : i32
      scf.reduce.return %most : i32
    }
  }
  return %r#0, %r#1 : i32, i32
}
