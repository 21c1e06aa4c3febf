// FORMAT: 1
// Merging two buffers of an entry point promises that they are one buffer, so
// a store through the second is seen through the first.
// PIPELINE: assay-remap-signature{function=bump args=0,0}
// EXPECT: pass
// RESULT: 7
func.func @bump(%a: memref<i64>, %b: memref<i64>) -> i64 {
  %c7 = arith.constant 7 : i64
  memref.store %c7, %b[] : memref<i64>
  %r = memref.load %a[] : memref<i64>
  return %r : i64
}
func.func @main() -> i64 {
  %m = memref.alloca() : memref<i64>
  %r = call @bump(%m, %m) : (memref<i64>, memref<i64>) -> i64
  return %r : i64
}
