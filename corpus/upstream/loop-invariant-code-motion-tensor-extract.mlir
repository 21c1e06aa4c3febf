// FORMAT: 1
// A tensor.extract out of bounds is hoisted out of a loop with no trips.
// EXPECT: known-fault
// PIPELINE: loop-invariant-code-motion
// KIND: undefined-behavior
// WHY: undefined out-of-bounds
// PASS: loop-invariant-code-motion
// REASON: @main: out of bounds: index [3] in sizes [1]
// ENTRY: main
// INPUTS: [dense<46> : tensor<1xi32>, 3 : i32, 3 : index]
// EXPECTED: 3
// ACTUAL: out of bounds: index [3] in sizes [1]
// DETAILS:   at tensor.extract in @main (<module>:15:20)
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: i32, %arg2: index) -> i32 {
    %0 = scf.for %arg3 = %arg2 to %arg2 step %arg2 iter_args(%arg4 = %arg1) -> (i32) {
      %extracted = tensor.extract %arg0[%arg2] : tensor<1xi32>
      scf.yield %extracted : i32
    }
    return %0 : i32
  }
}
