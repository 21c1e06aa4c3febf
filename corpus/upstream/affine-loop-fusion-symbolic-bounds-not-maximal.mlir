// FORMAT: 1
// The test for a maximal slice crashes on a nest whose bounds have a symbol and a ceildiv.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: crash
// WHY: crashed
// PASS: affine-loop-fusion
// REASON: SIGSEGV
// DETAILS: in mlir::presburger::IntegerRelation::addInequality
// DETAILS: in libMLIR.so.22.1+0x2839830
// DETAILS: in mlir::presburger::PresburgerRelation::subtract
// DETAILS: in mlir::presburger::PresburgerSet::subtract
// DETAILS: in mlir::affine::ComputationSliceState::isMaximal
// DETAILS: in mlir::affine::getComputationSliceState
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
#map = affine_map<()[s0] -> (s0 + 1)>
#map1 = affine_map<()[s0] -> (s0 ceildiv 2)>
module {
  func.func @main(%arg0: memref<6x6xf32>, %arg1: index, %arg2: index) {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = affine.for %arg3 = %arg1 to #map()[%arg1] iter_args(%arg4 = %arg2) -> (index) {
      %2 = affine.for %arg5 = 0 to #map1()[%arg1] iter_args(%arg6 = %cst) -> (f32) {
        %3 = affine.load %arg0[%arg3, %arg5] : memref<6x6xf32>
        affine.yield %3 : f32
      }
      affine.yield %arg3 : index
    }
    %1 = affine.for %arg3 = 0 to 4 iter_args(%arg4 = %0) -> (index) {
      %2 = affine.load %arg0[%arg3, 0] : memref<6x6xf32>
      %3 = arith.addf %2, %2 : f32
      affine.yield %arg3 : index
    }
    return
  }
}
