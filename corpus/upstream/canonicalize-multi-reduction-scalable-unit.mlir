// FORMAT: 1
// A reduced scalable dimension of least size 1 is dropped by a shape_cast.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op has different number of scalable dims at sour
// PATTERN: ElideUnitDimsInMultiDimReduction
// PASS: canonicalize
// REASON: 'vector.shape_cast' op has different number of scalable dims at source (2) and result (1)
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.shape_cast' op has different number of scalable dims at source (2) and result (1)
module {
  func.func @main(%arg0: vector<[1]xi32>, %arg1: vector<[1]x[1]xi32>) -> vector<[1]xi32> {
    %0 = vector.multi_reduction <xor>, %arg1, %arg0 [0] : vector<[1]x[1]xi32> to vector<[1]xi32>
    return %0 : vector<[1]xi32>
  }
}
