// FORMAT: 1
// Tensors cross blocks, and two exits return them mixed with a scalar. A branch is not a return.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 70414
func.func private @choose(%c: i1, %x: i64) -> (tensor<2xi64>, i64, tensor<2xi64>) {
  %k = arith.constant dense<[3, 4]> : tensor<2xi64>
  %s = tensor.splat %x : tensor<2xi64>
  cf.cond_br %c, ^swap(%k, %s : tensor<2xi64>, tensor<2xi64>), ^keep
^swap(%a: tensor<2xi64>, %b: tensor<2xi64>):
  return %b, %x, %a : tensor<2xi64>, i64, tensor<2xi64>
^keep:
  %n = arith.addi %x, %x : i64
  return %k, %n, %k : tensor<2xi64>, i64, tensor<2xi64>
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %t = arith.constant true
  %f = arith.constant false
  %x = arith.constant 7 : i64
  %h = arith.constant 100 : i64
  %p:3 = call @choose(%t, %x) : (i1, i64) -> (tensor<2xi64>, i64, tensor<2xi64>)
  %q:3 = call @choose(%f, %p#1) : (i1, i64) -> (tensor<2xi64>, i64, tensor<2xi64>)
  %a = tensor.extract %p#0[%c1] : tensor<2xi64>
  %b = tensor.extract %q#2[%c1] : tensor<2xi64>
  %m = arith.muli %a, %h : i64
  %s = arith.addi %m, %b : i64
  %n = arith.muli %s, %h : i64
  %r = arith.addi %n, %q#1 : i64
  return %r : i64
}
