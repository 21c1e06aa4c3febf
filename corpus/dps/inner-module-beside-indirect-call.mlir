// FORMAT: 1
// The indirect call stops upstream at function boundaries, and without those it makes no copy in an inner module.
// That is no fault of the core's `restrict`.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
#map = affine_map<(d0, d1) -> (d0)>
#map1 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main() {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %f = constant @f1 : (tensor<1xi32>) -> (tensor<1xi32>, i32, i32, i32)
    %0:4 = call_indirect %f(%cst) : (tensor<1xi32>) -> (tensor<1xi32>, i32, i32, i32)
    return
  }
  func.func private @f1(tensor<1xi32>) -> (tensor<1xi32>, i32, i32, i32)
  module @inner {
    func.func @main(%arg0: i32, %arg1: tensor<1xi32>) -> (tensor<2xi32>, i32) {
      %c0_i32 = arith.constant 0 : i32
      %0 = tensor.empty() : tensor<2xi32>
      %1 = linalg.fill ins(%c0_i32 : i32) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
      %extracted_slice = tensor.extract_slice %1[0] [1] [1] : tensor<2xi32> to tensor<1xi32>
      %2 = linalg.fill ins(%arg0 : i32) outs(%extracted_slice : tensor<1xi32>) -> tensor<1xi32>
      %3 = linalg.fill ins(%c0_i32 : i32) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
      %inserted_slice = tensor.insert_slice %2 into %3[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
      %c0 = arith.constant 0 : index
      %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%inserted_slice : tensor<2xi32>) outs(%arg1 : tensor<1xi32>) {
      ^bb0(%in: i32, %out: i32):
        linalg.yield %in : i32
      } -> tensor<1xi32>
      %extracted = tensor.extract %4[%c0] : tensor<1xi32>
      return %1, %extracted : tensor<2xi32>, i32
    }
  }
}
