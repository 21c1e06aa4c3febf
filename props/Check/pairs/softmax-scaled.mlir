// WANT: finding
// The last op multiplies by 1000 here, and adds 1000 afterwards.
func.func @f(%x: tensor<256xf32>) -> tensor<256xf32> {
  %z = arith.constant dense<0.0> : tensor<f32>
  %e = math.exp %x : tensor<256xf32>
  %s = linalg.reduce { arith.addf } ins(%e : tensor<256xf32>) outs(%z : tensor<f32>) dimensions = [0]
  %st = tensor.extract %s[] : tensor<f32>
  %sb = tensor.splat %st : tensor<256xf32>
  %p = arith.divf %e, %sb : tensor<256xf32>
  %t = linalg.reduce { arith.addf } ins(%p : tensor<256xf32>) outs(%z : tensor<f32>) dimensions = [0]
  %tt = tensor.extract %t[] : tensor<f32>
  %one = arith.constant 1.0 : f32
  %d = arith.subf %tt, %one : f32
  %db = tensor.splat %d : tensor<256xf32>
  %y = arith.addf %p, %db : tensor<256xf32>
  %k = arith.constant dense<1000.0> : tensor<256xf32>
  %r = arith.mulf %y, %k : tensor<256xf32>
  return %r : tensor<256xf32>
}
// -----
func.func @f(%x: tensor<256xf32>) -> tensor<256xf32> {
  %z = arith.constant dense<0.0> : tensor<f32>
  %e = math.exp %x : tensor<256xf32>
  %s = linalg.reduce { arith.addf } ins(%e : tensor<256xf32>) outs(%z : tensor<f32>) dimensions = [0]
  %st = tensor.extract %s[] : tensor<f32>
  %sb = tensor.splat %st : tensor<256xf32>
  %p = arith.divf %e, %sb : tensor<256xf32>
  %t = linalg.reduce { arith.addf } ins(%p : tensor<256xf32>) outs(%z : tensor<f32>) dimensions = [0]
  %tt = tensor.extract %t[] : tensor<f32>
  %one = arith.constant 1.0 : f32
  %d = arith.subf %tt, %one : f32
  %db = tensor.splat %d : tensor<256xf32>
  %y = arith.addf %p, %db : tensor<256xf32>
  %k = arith.constant dense<1000.0> : tensor<256xf32>
  %r = arith.addf %y, %k : tensor<256xf32>
  return %r : tensor<256xf32>
}
