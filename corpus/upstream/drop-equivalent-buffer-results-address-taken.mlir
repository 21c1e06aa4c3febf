// FORMAT: 1
// A function whose address is taken loses results, but its func.constant keeps the old type.
// EXPECT: known-fault
// PIPELINE: drop-equivalent-buffer-results
// KIND: invalid-ir
// PASS: drop-equivalent-buffer-results
// REASON: 'func.constant' op reference to function with mismatched type
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.constant' op reference to function with mismatched type
module {
  func.func @main(%arg0: i8, %arg1: i32, %arg2: i16) {
    %f = constant @f1 : (i8, i32, i32, i16) -> (i32, i64, i16)
    %0:3 = call_indirect %f(%arg0, %arg1, %arg1, %arg2) : (i8, i32, i32, i16) -> (i32, i64, i16)
    return
  }
  func.func private @f1(%arg0: i8, %arg1: i32, %arg2: i32, %arg3: i16) -> (i32, i64, i16) {
    %c0_i64 = arith.constant 0 : i64
    return %arg1, %c0_i64, %arg3 : i32, i64, i16
  }
}
