// FORMAT: 1
// PIPELINE: planted-dead-function
// KIND: invalid-ir
// WHY: fails-to-verify op reference to undefined function
// PASS: planted-dead-function
// REASON: 'func.constant' op reference to undefined function 'f1'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.constant' op reference to undefined function 'f1'
module {
  func.func @main(%arg0: i32, %arg1: index) {
    %f = constant @f1 : (index, index, i32, i32, i32) -> (i32, i32, i32, i32, i32)
    %0:5 = call_indirect %f(%arg1, %arg1, %arg0, %arg0, %arg0) : (index, index, i32, i32, i32) -> (i32, i32, i32, i32, i32)
    return
  }
  func.func private @f1(%arg0: index, %arg1: index, %arg2: i32, %arg3: i32, %arg4: i32) -> (i32, i32, i32, i32, i32) {
    return %arg3, %arg2, %arg3, %arg3, %arg4 : i32, i32, i32, i32, i32
  }
}
