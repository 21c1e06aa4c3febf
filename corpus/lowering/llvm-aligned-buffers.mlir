// FORMAT: 1
// Requested alignment, and that of vector elements, holds on the heap and on the stack.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 0
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c64 = arith.constant 64 : index
  %c256 = arith.constant 256 : index
  %a = memref.alloc(%c3) {alignment = 256} : memref<?xi1>
  %b = memref.alloca() {alignment = 256} : memref<3xi24, strided<[-1]>>
  %v = memref.alloc() : memref<2xvector<16xf32>>
  %hinted = memref.assume_alignment %a, 256 : memref<?xi1>
  memref.prefetch %hinted[%c0], read, locality<3>, data : memref<?xi1>
  %pa = memref.extract_aligned_pointer_as_index %hinted : memref<?xi1> -> index
  %pb = memref.extract_aligned_pointer_as_index %b : memref<3xi24, strided<[-1]>> -> index
  %pv = memref.extract_aligned_pointer_as_index %v : memref<2xvector<16xf32>> -> index
  %both = arith.ori %pa, %pb : index
  %x = arith.remui %both, %c256 : index
  %y = arith.remui %pv, %c64 : index
  %s = arith.addi %x, %y : index
  memref.dealloc %a : memref<?xi1>
  memref.dealloc %v : memref<2xvector<16xf32>>
  %r = arith.index_castui %s : index to i64
  return %r : i64
}
