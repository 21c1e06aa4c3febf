// FORMAT: 1
// An argument is normalized, but the result type of an affine.if that yields it is not.
// EXPECT: known-fault
// PIPELINE: normalize-memrefs
// KIND: invalid-ir
// PASS: normalize-memrefs
// REASON: 'affine.yield' op types mismatch between yield op and its parent
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.yield' op types mismatch between yield op and its parent
#map = affine_map<(d0) -> (d0 floordiv 3, d0 mod 3)>
#set = affine_set<()[s0] : ((-s0 + 3) * 16 - 2 >= 0)>
module {
  func.func @main(%arg0: memref<3xindex, #map>) {
    %c0 = arith.constant 0 : index
    %0 = affine.if #set()[%c0] -> memref<3xindex, #map> {
      affine.yield %arg0 : memref<3xindex, #map>
    } else {
      affine.yield %arg0 : memref<3xindex, #map>
    }
    return
  }
}
