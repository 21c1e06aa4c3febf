// FORMAT: 1
// A load in the else region of an affine.if is replaced by an earlier load, across a store to
// the same element.
// EXPECT: known-fault
// PIPELINE: affine-scalrep
// KIND: wrong-result
// PASS: affine-scalrep
// REASON: @f3: argument 0 differs
// ENTRY: f3
// INPUTS: [dense<[46, 72, 67, 43, 96, 87]> : tensor<6xi64>]
// EXPECTED: [47, 72, 67, 43, 96, 87]
// ACTUAL: [46, 72, 67, 43, 96, 87]
#set = affine_set<(d0) : (d0 floordiv 2 - 6 >= 0)>
module {
  func.func @f3(%arg0: memref<6xi64>) {
    %c1_i64 = arith.constant 1 : i64
    %c0 = arith.constant 0 : index
    %0 = affine.load %arg0[%c0] : memref<6xi64>
    %1 = arith.ori %c1_i64, %0 : i64
    affine.store %1, %arg0[%c0] : memref<6xi64>
    affine.if #set(%c0) {
    } else {
      %2 = affine.load %arg0[%c0] : memref<6xi64>
      affine.store %2, %arg0[%c0] : memref<6xi64>
    }
    return
  }
}
