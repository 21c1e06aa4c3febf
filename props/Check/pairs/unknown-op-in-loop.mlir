// WANT: no pass
// The op in the loop changes, which an input with no trips does not show.
func.func @f(%a: tensor<?xcomplex<f32>>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.map ins(%a : tensor<?xcomplex<f32>>) outs(%o : tensor<?xf32>) (%x: complex<f32>, %y: f32) {
    %m = complex.abs %x : complex<f32>
    linalg.yield %m : f32
  }
  return %r : tensor<?xf32>
}
// -----
func.func @f(%a: tensor<?xcomplex<f32>>, %o: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.map ins(%a : tensor<?xcomplex<f32>>) outs(%o : tensor<?xf32>) (%x: complex<f32>, %y: f32) {
    %m = complex.re %x : complex<f32>
    linalg.yield %m : f32
  }
  return %r : tensor<?xf32>
}
