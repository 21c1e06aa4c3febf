// FORMAT: 1
// A fill in a cf loop is given the buffer of a tensor that the loop carries, since both
// come from one tensor.empty.
// EXPECT: known-fault
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// KIND: wrong-result
// PASS: one-shot-bufferize
// REASON: @main: result 0 differs
// ENTRY: main
// EXPECTED: 3
// ACTUAL: 0
func.func @main() -> i32 {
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
  %value = tensor.extract %last[] : tensor<i32>
  return %value : i32
}
