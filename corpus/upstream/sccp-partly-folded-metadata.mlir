// FORMAT: 1
// memref.extract_strided_metadata folds in place, which leaves its results unvisited; what
// depends on them is ignored, and a callee's argument is taken for a constant.
// EXPECT: known-fault
// PIPELINE: sccp
// KIND: wrong-result
// PASS: sccp
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[[[46, 72, 67]], [[43, 96, 87]]]> : tensor<2x1x3xi32>]
// EXPECTED: 46
// ACTUAL: 0
module {
  func.func private @f1(%arg0: i32) -> i64 {
    %0 = arith.extsi %arg0 : i32 to i64
    return %0 : i64
  }
  func.func @main(%arg0: memref<2x1x3xi32>) -> i64 {
    %c0 = arith.constant 0 : index
    %base_buffer, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %arg0 : memref<2x1x3xi32> -> memref<i32>, index, index, index, index, index, index, index
    %reinterpret_cast = memref.reinterpret_cast %base_buffer to offset: [%offset], sizes: [2, 1, 3], strides: [%offset, %offset, %offset] : memref<i32> to memref<2x1x3xi32, strided<[?, ?, ?], offset: ?>>
    %0 = memref.load %reinterpret_cast[%c0, %c0, %c0] : memref<2x1x3xi32, strided<[?, ?, ?], offset: ?>>
    %1 = call @f1(%0) : (i32) -> i64
    %c0_i32 = arith.constant 0 : i32
    %2 = call @f1(%c0_i32) : (i32) -> i64
    return %1 : i64
  }
}
