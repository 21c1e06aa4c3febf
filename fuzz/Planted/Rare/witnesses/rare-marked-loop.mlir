// A sum of as many elements as the caller says.
// PIPELINE: planted-rare-marked-loop
func.func @rare(%m: memref<?xi32>, %n: index, %start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %start) -> i32 {
    %x = memref.load %m[%i] : memref<?xi32>
    %next = arith.addi %sum, %x : i32
    scf.yield %next : i32
  }
  return %r : i32
}
