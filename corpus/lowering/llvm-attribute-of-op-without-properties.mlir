// FORMAT: 1
// An unknown attribute also goes to an op that has no properties, such as `llvm.extractelement`.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @lane(%v: vector<2xi8>) -> i8 {
  %r = vector.extract %v[1] {other.tag} : i8 from vector<2xi8>
  return %r : i8
}
