// FORMAT: 1
// Upstream's expansions negate the least index, and subtract 2^64 - 1 for one at 128 bits.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: -1
func.func @half(%x: index) -> index {
  %two = arith.constant 2 : index
  %r = index.ceildivs %x, %two
  return %r : index
}
func.func private @wide(%x: i128) -> i128 {
  %two = arith.constant 2 : i128
  %r = arith.floordivsi %x, %two : i128
  return %r : i128
}
func.func @lanes(%x: vector<4xi8>, %y: vector<4xi8>) -> (vector<4xi8>, vector<4xi8>) {
  %up = arith.ceildivsi %x, %y : vector<4xi8>
  %down = arith.floordivsi %x, %y : vector<4xi8>
  return %up, %down : vector<4xi8>, vector<4xi8>
}
func.func @main() -> i64 {
  %minus = arith.constant -3 : i128
  %floor = call @wide(%minus) : (i128) -> i128
  %c64 = arith.constant 64 : i128
  %high = arith.shrsi %floor, %c64 : i128
  %b = arith.trunci %high : i128 to i64
  return %b : i64
}
