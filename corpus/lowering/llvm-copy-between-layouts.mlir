// FORMAT: 1
// Copies whole, by rows, and by elements into a buffer that has a negative stride and an offset
// given as symbols. The last buffer is then grown.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 17
memref.global "private" constant @data : memref<12xi64> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
func.func private @fill(%from: memref<*xi64>, %to: memref<3x4xi64>) {
  memref.copy %from, %to : memref<*xi64> to memref<3x4xi64>
  return
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c20 = arith.constant 20 : index
  %back = arith.constant -3 : index
  %g = memref.get_global @data : memref<12xi64>
  %m = memref.expand_shape %g [[0, 1]] output_shape [3, 4] : memref<12xi64> into memref<3x4xi64>
  %padded = memref.alloc() : memref<3x4xi64, strided<[6, 1], offset: 2>>
  memref.copy %m, %padded : memref<3x4xi64> to memref<3x4xi64, strided<[6, 1], offset: 2>>
  %mirror = memref.alloc()[%c2, %back] : memref<3x4xi64, strided<[1, ?], offset: ?>>
  memref.copy %padded, %mirror
      : memref<3x4xi64, strided<[6, 1], offset: 2>> to memref<3x4xi64, strided<[1, ?], offset: ?>>
  %u = memref.cast %mirror : memref<3x4xi64, strided<[1, ?], offset: ?>> to memref<*xi64>
  %plain = memref.alloca() : memref<3x4xi64>
  call @fill(%u, %plain) : (memref<*xi64>, memref<3x4xi64>) -> ()
  %x = memref.load %plain[%c2, %c3] : memref<3x4xi64>
  %flat = memref.collapse_shape %plain [[0, 1]] : memref<3x4xi64> into memref<12xi64>
  %small = memref.alloc() : memref<12xi64>
  memref.copy %flat, %small : memref<12xi64> to memref<12xi64>
  %large = memref.realloc %small(%c20) {alignment = 32} : memref<12xi64> to memref<?xi64>
  %six = arith.addi %c3, %c3 : index
  %y = memref.load %large[%six] : memref<?xi64>
  memref.dealloc %large : memref<?xi64>
  memref.dealloc %u : memref<*xi64>
  memref.dealloc %padded : memref<3x4xi64, strided<[6, 1], offset: 2>>
  %r = arith.addi %x, %y : i64
  return %r : i64
}
