// FORMAT: 1
// Once the last fill goes into the out-parameter, one-shot-bufferize lets the fill in
// the loop overwrite %kept. It does so whatever the core promises.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 3
func.func private @both() -> (tensor<i32>, i32) {
  %zero = arith.constant 0 : i32
  %three = arith.constant 3 : i32
  %empty = tensor.empty() : tensor<i32>
  %kept = linalg.fill ins(%three : i32) outs(%empty : tensor<i32>) -> tensor<i32>
  cf.br ^head(%kept, %three : tensor<i32>, i32)
^head(%carried: tensor<i32>, %left: i32):
  %again = arith.cmpi ne, %left, %zero : i32
  cf.cond_br %again, ^body, ^exit(%carried : tensor<i32>)
^body:
  %other = linalg.fill ins(%zero : i32) outs(%empty : tensor<i32>) -> tensor<i32>
  cf.br ^head(%carried, %zero : tensor<i32>, i32)
^exit(%last: tensor<i32>):
  %result = linalg.fill ins(%zero : i32) outs(%empty : tensor<i32>) -> tensor<i32>
  %value = tensor.extract %last[] : tensor<i32>
  return %result, %value : tensor<i32>, i32
}
func.func @main() -> i32 {
  %t, %value = call @both() : () -> (tensor<i32>, i32)
  return %value : i32
}
