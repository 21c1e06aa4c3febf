// FORMAT: 1
// A reshape to a rank that is known only at run time, one to a known rank, and a view of bytes.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 17
memref.global "private" constant @data : memref<12xi64> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
func.func private @reshape(%m: memref<12xi64>, %shape: memref<?xi32>) -> memref<*xi64> {
  %u = memref.reshape %m(%shape) : (memref<12xi64>, memref<?xi32>) -> memref<*xi64>
  return %u : memref<*xi64>
}
memref.global "private" constant @shape : memref<2xi32> = dense<[3, 4]>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %g = memref.get_global @data : memref<12xi64>
  %shape = memref.get_global @shape : memref<2xi32>
  %open = memref.cast %shape : memref<2xi32> to memref<?xi32>
  %u = call @reshape(%g, %open) : (memref<12xi64>, memref<?xi32>) -> memref<*xi64>
  %m = memref.cast %u : memref<*xi64> to memref<?x?xi64>
  %x = memref.load %m[%c2, %c1] : memref<?x?xi64>
  %n = memref.reshape %u(%shape) : (memref<*xi64>, memref<2xi32>) -> memref<3x?xi64>
  %y = memref.load %n[%c2, %c0] : memref<3x?xi64>
  %bytes = memref.alloca() {alignment = 8} : memref<32xi8>
  %all = memref.view %bytes[%c0][] : memref<32xi8> to memref<4xi64>
  %rest = memref.view %bytes[%c8][%c2] : memref<32xi8> to memref<?xi64>
  memref.store %y, %rest[%c1] : memref<?xi64>
  %z = memref.load %all[%c2] : memref<4xi64>
  %r = arith.addi %x, %z : i64
  return %r : i64
}
