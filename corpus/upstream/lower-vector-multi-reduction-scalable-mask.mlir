// FORMAT: 1
// A scalable mask is flattened to a fixed one.
// EXPECT: known-fault
// PIPELINE: lower-vector-multi-reduction{lowering-strategy=inner-reduction}
// KIND: invalid-ir
// WHY: fails-to-verify op has different number of scalable dims at sour
// PATTERN: ReduceMultiDimReductionRank
// PASS: lower-vector-multi-reduction
// REASON: 'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.shape_cast' op has different number of scalable dims at source (1) and result (0)
module {
  func.func @main(%arg0: vector<[1]x1x1xi1>) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %cst = arith.constant dense<0> : vector<[1]x1x1xi32>
    %0 = vector.mask %arg0 { vector.multi_reduction <add>, %cst, %c0_i32 [0, 1, 2] : vector<[1]x1x1xi32> to i32 } : vector<[1]x1x1xi1> -> i32
    return %0 : i32
  }
}
