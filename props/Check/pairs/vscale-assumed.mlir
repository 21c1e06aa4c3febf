// A mask of the least size covers a scalable vector only if vscale is 1.
// WANT: finding
func.func @f() -> vector<[4]xi1> {
  %all = vector.constant_mask [4] : vector<[4]xi1>
  return %all : vector<[4]xi1>
}
// -----
func.func @f() -> vector<[4]xi1> {
  %c4 = arith.constant 4 : index
  %some = vector.create_mask %c4 : vector<[4]xi1>
  return %some : vector<[4]xi1>
}
