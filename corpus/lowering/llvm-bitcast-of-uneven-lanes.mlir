// FORMAT: 1
// LLVM folds this cast of a constant to one of another size.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
module attributes {llvm.data_layout = "e-m:e-i64:64-S128"} {
  func.func @bits() -> vector<3xbf16> {
    %wide = arith.constant dense<1> : vector<2xi24>
    %narrow = vector.bitcast %wide : vector<2xi24> to vector<3xbf16>
    return %narrow : vector<3xbf16>
  }
}
