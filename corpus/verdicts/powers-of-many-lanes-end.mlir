// FORMAT: 1
// Lowered, each row takes a trip for each bit. That is slow, and no hang.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @powers(%x: vector<8x3x6x[1]xi32>) -> vector<8x3x6x[1]xi32> {
  %once = math.ipowi %x, %x : vector<8x3x6x[1]xi32>
  %twice = math.ipowi %once, %x : vector<8x3x6x[1]xi32>
  return %twice : vector<8x3x6x[1]xi32>
}
