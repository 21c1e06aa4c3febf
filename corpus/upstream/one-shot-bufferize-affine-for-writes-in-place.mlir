// FORMAT: 1
// A tensor from outside an affine.for is written in place in its body, so each trip sees the
// writes of the last.
// EXPECT: known-fault
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// KIND: wrong-result
// PASS: one-shot-bufferize
// REASON: @main: the sequence of prints and external calls differs
// ENTRY: main
// INPUTS: [dense<46> : tensor<i32>, 3 : i32]
// EXPECTED: 43;43;43;43;43;
// ACTUAL: 43;40;37;34;31;
#map = affine_map<() -> ()>
module {
  func.func @main(%arg0: tensor<i32>, %arg1: i32) {
    affine.for %arg2 = 0 to 10 step 2 {
      %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = []} ins(%arg0 : tensor<i32>) outs(%arg0 : tensor<i32>) {
      ^bb0(%in: i32, %out: i32):
        %1 = arith.subi %in, %arg1 : i32
        linalg.yield %1 : i32
      } -> tensor<i32>
      %extracted = tensor.extract %0[] : tensor<i32>
      vector.print %extracted : i32
    }
    return
  }
}
