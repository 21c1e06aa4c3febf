// FORMAT: 1
// One-shot bufferization writes the call's result in place on each trip, as it does any writable
// tensor. That is no false promise of Dps, although the recursive original cannot be bufferized.
// PIPELINE: assay-dps-wrap
module {
  func.func private @ext2(i16)
  func.func @main() {
    %0 = call @f1() : () -> tensor<2x6xi16>
    affine.for %arg0 = 1 to 3 {
      %c1_i16 = arith.constant 1 : i16
      %c0 = arith.constant 0 : index
      %inserted = tensor.insert %c1_i16 into %0[%c0, %arg0] : tensor<2x6xi16>
      %c1 = arith.constant 1 : index
      %1 = scf.for %arg1 = %c0 to %arg0 step %c1 iter_args(%arg2 = %c1_i16) -> (i16) {
        %extracted = tensor.extract %inserted[%c0, %arg1] : tensor<2x6xi16>
        scf.yield %extracted : i16
      }
      func.call @ext2(%1) : (i16) -> ()
    }
    return
  }
  func.func private @f1() -> tensor<2x6xi16> {
    %false = arith.constant false
    %cst = arith.constant dense<0> : tensor<2x6xi16>
    scf.if %false {
      %0 = func.call @f1() : () -> tensor<2x6xi16>
    } else {
    }
    return %cst : tensor<2x6xi16>
  }
}
