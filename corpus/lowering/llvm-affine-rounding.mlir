// FORMAT: 1
// Quotients and remainders of negative, zero and positive indices, by a power of two and by another
// number, at run time and folded.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 807016
#mix = affine_map<(i) -> (i floordiv 3 + (i ceildiv 3) * 2 + (i mod 3) * 3 +
                          (i floordiv 4) * 5 + (i ceildiv 4) * 7 + (i mod 4) * 11)>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %first = arith.constant -7 : index
  %hash = affine.for %i = -7 to 8 iter_args(%before = %c0) -> index {
    %mixed = affine.apply #mix(%i)
    %least = affine.min affine_map<(i) -> (i, 2, -i)>(%i)
    %most = affine.max affine_map<(i) -> (i, -3)>(%i)
    %next = affine.apply affine_map<(h, a, b, c) -> ((h * 3 + a + b + c) mod 1000003)>
        (%before, %mixed, %least, %most)
    affine.yield %next : index
  }
  %sum = affine.apply affine_map<(h, i) -> (h + i floordiv 3 + i ceildiv 3 + i mod 3)>(%hash, %first)
  %result = arith.index_cast %sum : index to i64
  return %result : i64
}
