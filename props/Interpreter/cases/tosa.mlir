// Sizes of 1 broadcast, and a sum that overflows is poison.
// GIVES: [[11, 12], [2147483647, poison]]
func.func @main() -> (tensor<2x2xi32>) {
  %a = "tosa.const"() {values = dense<[[10], [2147483646]]> : tensor<2x1xi32>} : () -> tensor<2x1xi32>
  %b = "tosa.const"() {values = dense<[[1, 2]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = tosa.add %a, %b
      : (tensor<2x1xi32>, tensor<1x2xi32>) -> tensor<2x2xi32>
  return %0 : tensor<2x2xi32>
}

// -----

// A product wraps unless it is shifted. Then it is rounded, and must fit.
// GIVES: [0, 15, -15] [poison, 8, -7]
func.func @main() -> (tensor<3xi32>, tensor<3xi32>) {
  %a = "tosa.const"() {values = dense<[65536, 3, -3]> : tensor<3xi32>} : () -> tensor<3xi32>
  %b = "tosa.const"() {values = dense<[65536, 5, 5]> : tensor<3xi32>} : () -> tensor<3xi32>
  %c = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.mul %a, %b, %c
      : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  %d = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %1 = tosa.mul %a, %b, %d
      : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  return %0, %1 : tensor<3xi32>, tensor<3xi32>
}

// -----

// A shift may round. It must be within the width.
// GIVES: [2, -1, 7, poison]
func.func @main() -> (tensor<4xi8>) {
  %a = "tosa.const"() {values = dense<[7, -5, 7, 7]> : tensor<4xi8>} : () -> tensor<4xi8>
  %b = "tosa.const"() {values = dense<[2, 2, 0, 8]> : tensor<4xi8>} : () -> tensor<4xi8>
  %0 = tosa.arithmetic_right_shift %a, %b {round = true}
      : (tensor<4xi8>, tensor<4xi8>) -> tensor<4xi8>
  return %0 : tensor<4xi8>
}

// -----

// A negation is about its zero points, and saturates.
// GIVES: [127, 8]
func.func @main() -> (tensor<2xi8>) {
  %a = "tosa.const"() {values = dense<[-128, 5]> : tensor<2xi8>} : () -> tensor<2xi8>
  %b = "tosa.const"() {values = dense<3> : tensor<1xi8>} : () -> tensor<1xi8>
  %c = "tosa.const"() {values = dense<10> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.negate %a, %b, %c
      : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %0 : tensor<2xi8>
}

// -----

// A cast rounds ties to even and saturates, and NaN has no integer.
// GIVES: [2, -4, 127, poison] [1, 1, 1, 1] [255, 1]
func.func @main() -> (tensor<4xi8>, tensor<4xi1>, tensor<2xi32>) {
  %a = "tosa.const"() {values = dense<[2.5, -3.5, 1.0e9, 0x7FC00000]> : tensor<4xf32>} : () -> tensor<4xf32>
  %0 = tosa.cast %a
      : (tensor<4xf32>) -> tensor<4xi8>
  %1 = tosa.cast %a
      : (tensor<4xf32>) -> tensor<4xi1>
  %b = "tosa.const"() {values = dense<[255, 1]> : tensor<2xui8>} : () -> tensor<2xui8>
  %2 = tosa.cast %b
      : (tensor<2xui8>) -> tensor<2xi32>
  return %0, %1, %2 : tensor<4xi8>, tensor<4xi1>, tensor<2xi32>
}

// -----

// NaN is the greatest value, or is ignored.
// GIVES: [0] [2] [[nan]] [[5]] [[2, 2, 3, 3]]
func.func @main() -> (tensor<1xi32>, tensor<1xi32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x4xf32>) {
  %a = "tosa.const"() {values = dense<[[0x7FC00000, 1.0, 5.0, 5.0]]> : tensor<1x4xf32>} : () -> tensor<1x4xf32>
  %0 = tosa.argmax %a {axis = 1 : i32}
      : (tensor<1x4xf32>) -> tensor<1xi32>
  %1 = tosa.argmax %a {axis = 1 : i32, nan_mode = IGNORE}
      : (tensor<1x4xf32>) -> tensor<1xi32>
  %2 = tosa.reduce_max %a {axis = 1 : i32}
      : (tensor<1x4xf32>) -> tensor<1x1xf32>
  %3 = tosa.reduce_max %a {axis = 1 : i32, nan_mode = IGNORE}
      : (tensor<1x4xf32>) -> tensor<1x1xf32>
  %4 = tosa.clamp %a {min_val = 2.0 : f32, max_val = 3.0 : f32, nan_mode = IGNORE}
      : (tensor<1x4xf32>) -> tensor<1x4xf32>
  return %0, %1, %2, %3, %4 : tensor<1xi32>, tensor<1xi32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1x4xf32>
}

// -----

// Reductions keep their axis.
// GIVES: [[5, 7, 9]] [[6], [120]]
func.func @main() -> (tensor<1x3xi32>, tensor<2x1xi32>) {
  %a = "tosa.const"() {values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %0 = tosa.reduce_sum %a {axis = 0 : i32}
      : (tensor<2x3xi32>) -> tensor<1x3xi32>
  %1 = tosa.reduce_product %a {axis = 1 : i32}
      : (tensor<2x3xi32>) -> tensor<2x1xi32>
  return %0, %1 : tensor<1x3xi32>, tensor<2x1xi32>
}

// -----

// A rescale by a quarter, rounded once and twice.
// GIVES: [0, 0, 1, 0] [1, 0, 1, -1]
func.func @main() -> (tensor<4xi8>, tensor<4xi8>) {
  %a = "tosa.const"() {values = dense<[1, -1, 2, -2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %b = "tosa.const"() {values = dense<1073741824> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tosa.const"() {values = dense<32> : tensor<1xi8>} : () -> tensor<1xi8>
  %d = "tosa.const"() {values = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %e = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  %1 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = false}
      : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  return %0, %1 : tensor<4xi8>, tensor<4xi8>
}

// -----

// A rescale of unsigned bytes, by 1 and by 4, with both zero points.
// GIVES: [[73, 127], [-127, -128]]
func.func @main() -> (tensor<2x2xi8>) {
  %a = "tosa.const"() {values = dense<[[-56, -56], [0, 0]]> : tensor<2x2xi8>} : () -> tensor<2x2xi8>
  %b = "tosa.const"() {values = dense<[1073741824, 1073741824]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tosa.const"() {values = dense<[30, 28]> : tensor<2xi8>} : () -> tensor<2xi8>
  %d = "tosa.const"() {values = dense<-128> : tensor<1xi8>} : () -> tensor<1xi8>
  %e = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.rescale %a, %b, %c, %d, %e {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = true, output_unsigned = false}
      : (tensor<2x2xi8>, tensor<2xi32>, tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x2xi8>
  return %0 : tensor<2x2xi8>
}

// -----

// Elements are moved.
// GIVES: [[3, 2, 1], [6, 5, 4]] [[1, 4], [2, 5], [3, 6]] [[5, 6]] [[1, 2], [3, 4], [5, 6]]
func.func @main() -> (tensor<2x3xi32>, tensor<3x2xi32>, tensor<1x2xi32>, tensor<3x2xi32>) {
  %a = "tosa.const"() {values = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %0 = tosa.reverse %a {axis = 1 : i32}
      : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %1 = tosa.transpose %a {perms = array<i32: 1, 0>}
      : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %b = tosa.const_shape {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %2 = tosa.slice %a, %b, %c
      : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xi32>
  %d = tosa.const_shape {values = dense<[-1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %3 = tosa.reshape %a, %d
      : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<3x2xi32>
  return %0, %1, %2, %3 : tensor<2x3xi32>, tensor<3x2xi32>, tensor<1x2xi32>, tensor<3x2xi32>
}

// -----

// Elements are added.
// GIVES: [9, 1, 2, 9, 9] [1, 2, 1, 2] [1, 2, 9]
func.func @main() -> (tensor<5xi32>, tensor<4xi32>, tensor<3xi32>) {
  %a = "tosa.const"() {values = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = tosa.const_shape {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %c = "tosa.const"() {values = dense<9> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = tosa.pad %a, %b, %c
      : (tensor<2xi32>, !tosa.shape<2>, tensor<1xi32>) -> tensor<5xi32>
  %d = tosa.const_shape {values = dense<[2]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %1 = tosa.tile %a, %d
      : (tensor<2xi32>, !tosa.shape<1>) -> tensor<4xi32>
  %2 = tosa.concat %a, %c {axis = 0 : i32}
      : (tensor<2xi32>, tensor<1xi32>) -> tensor<3xi32>
  return %0, %1, %2 : tensor<5xi32>, tensor<4xi32>, tensor<3xi32>
}

// -----

// Rows are picked, and replaced.
// GIVES: [[[3], [1]]] [[[8], [2], [7]]]
func.func @main() -> (tensor<1x2x1xi32>, tensor<1x3x1xi32>) {
  %a = "tosa.const"() {values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>} : () -> tensor<1x3x1xi32>
  %b = "tosa.const"() {values = dense<[[2, 0]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = tosa.gather %a, %b
      : (tensor<1x3x1xi32>, tensor<1x2xi32>) -> tensor<1x2x1xi32>
  %c = "tosa.const"() {values = dense<[[[7], [8]]]> : tensor<1x2x1xi32>} : () -> tensor<1x2x1xi32>
  %1 = tosa.scatter %a, %b, %c
      : (tensor<1x3x1xi32>, tensor<1x2xi32>, tensor<1x2x1xi32>) -> tensor<1x3x1xi32>
  return %0, %1 : tensor<1x2x1xi32>, tensor<1x3x1xi32>
}

// -----

// An index past the end.
// GIVES: undefined: out of bounds
func.func @main() -> (tensor<1x1x1xi32>) {
  %a = "tosa.const"() {values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>} : () -> tensor<1x3x1xi32>
  %b = "tosa.const"() {values = dense<[[3]]> : tensor<1x1xi32>} : () -> tensor<1x1xi32>
  %0 = tosa.gather %a, %b
      : (tensor<1x3x1xi32>, tensor<1x1xi32>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

// -----

// An index that is repeated.
// GIVES: undefined: TOSA requires that a scatter
func.func @main() -> (tensor<1x3x1xi32>) {
  %a = "tosa.const"() {values = dense<[[[1], [2], [3]]]> : tensor<1x3x1xi32>} : () -> tensor<1x3x1xi32>
  %b = "tosa.const"() {values = dense<[[1, 1]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %c = "tosa.const"() {values = dense<[[[7], [8]]]> : tensor<1x2x1xi32>} : () -> tensor<1x2x1xi32>
  %0 = tosa.scatter %a, %b, %c
      : (tensor<1x3x1xi32>, tensor<1x2xi32>, tensor<1x2x1xi32>) -> tensor<1x3x1xi32>
  return %0 : tensor<1x3x1xi32>
}

// -----

// Padding stands for the zero point of a convolution.
// GIVES: [[[[110], [130], [101]]]]
func.func @main() -> (tensor<1x1x3x1xi32>) {
  %a = "tosa.const"() {values = dense<[[[[1], [2], [4]]]]> : tensor<1x1x3x1xi8>} : () -> tensor<1x1x3x1xi8>
  %b = "tosa.const"() {values = dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>} : () -> tensor<1x1x2x1xi8>
  %c = "tosa.const"() {values = dense<100> : tensor<1xi32>} : () -> tensor<1xi32>
  %d = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %e = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.conv2d %a, %b, %c, %d, %e {acc_type = i32, pad = array<i64: 0, 0, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 2>}
      : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi32>
  return %0 : tensor<1x1x3x1xi32>
}

// -----

// A transposed convolution spreads each input.
// GIVES: [[[[110], [102], [120], [104], [140], [100]]]]
func.func @main() -> (tensor<1x1x6x1xi32>) {
  %a = "tosa.const"() {values = dense<[[[[1], [2], [4]]]]> : tensor<1x1x3x1xi8>} : () -> tensor<1x1x3x1xi8>
  %b = "tosa.const"() {values = dense<[[[[1], [10]]]]> : tensor<1x1x2x1xi8>} : () -> tensor<1x1x2x1xi8>
  %c = "tosa.const"() {values = dense<100> : tensor<1xi32>} : () -> tensor<1xi32>
  %d = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.transpose_conv2d %a, %b, %c, %d, %d {acc_type = i32, out_pad = array<i64: 0, 0, -1, 1>, stride = array<i64: 1, 2>}
      : (tensor<1x1x3x1xi8>, tensor<1x1x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x6x1xi32>
  return %0 : tensor<1x1x6x1xi32>
}

// -----

// Each channel of a depthwise convolution has outputs of its own.
// GIVES: [[[[103, 104, 110, 112]]]]
func.func @main() -> (tensor<1x1x1x4xi32>) {
  %a = "tosa.const"() {values = dense<[[[[1, 2]]]]> : tensor<1x1x1x2xi8>} : () -> tensor<1x1x1x2xi8>
  %b = "tosa.const"() {values = dense<[[[[3, 4], [5, 6]]]]> : tensor<1x1x2x2xi8>} : () -> tensor<1x1x2x2xi8>
  %c = "tosa.const"() {values = dense<100> : tensor<1xi32>} : () -> tensor<1xi32>
  %d = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.depthwise_conv2d %a, %b, %c, %d, %d {acc_type = i32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
      : (tensor<1x1x1x2xi8>, tensor<1x1x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x4xi32>
  return %0 : tensor<1x1x1x4xi32>
}

// -----

// Padding is no part of a pool.
// GIVES: [[[[1], [2], [3]]]] [[[[1], [2], [4]]]]
func.func @main() -> (tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>) {
  %a = "tosa.const"() {values = dense<[[[[1], [2], [4]]]]> : tensor<1x1x3x1xi8>} : () -> tensor<1x1x3x1xi8>
  %b = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.avg_pool2d %a, %b, %b {acc_type = i32, kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>}
      : (tensor<1x1x3x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x3x1xi8>
  %1 = tosa.max_pool2d %a {kernel = array<i64: 1, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 1, 0>}
      : (tensor<1x1x3x1xi8>) -> tensor<1x1x3x1xi8>
  return %0, %1 : tensor<1x1x3x1xi8>, tensor<1x1x3x1xi8>
}

// -----

// A product of matrices, about their zero points.
// GIVES: [[[4]]]
func.func @main() -> (tensor<1x1x1xi32>) {
  %a = "tosa.const"() {values = dense<[[[2, 3]]]> : tensor<1x1x2xi8>} : () -> tensor<1x1x2xi8>
  %b = "tosa.const"() {values = dense<[[[4], [3]]]> : tensor<1x2x1xi8>} : () -> tensor<1x2x1xi8>
  %c = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %d = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.matmul %a, %b, %c, %d
      : (tensor<1x1x2xi8>, tensor<1x2x1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
  return %0 : tensor<1x1x1xi32>
}

// -----

// A resize that starts before the first pixel. Integers are not normalised.
// GIVES: [[[[2], [2], [3], [4], [6], [8]]]] [[[[1], [1], [2], [2], [4], [4]]]]
func.func @main() -> (tensor<1x1x6x1xi32>, tensor<1x1x6x1xi8>) {
  %a = "tosa.const"() {values = dense<[[[[1], [2], [4]]]]> : tensor<1x1x3x1xi8>} : () -> tensor<1x1x3x1xi8>
  %b = tosa.const_shape {values = dense<[1, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %c = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %a, %b, %c, %d {mode = BILINEAR}
      : (tensor<1x1x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x6x1xi32>
  %1 = tosa.resize %a, %b, %c, %d {mode = NEAREST_NEIGHBOR}
      : (tensor<1x1x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x1x6x1xi8>
  return %0, %1 : tensor<1x1x6x1xi32>, tensor<1x1x6x1xi8>
}

// -----

// The transform of an impulse is constant.
// GIVES: [[[3, 3]]] [[[0, 0]]]
func.func @main() -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>) {
  %a = "tosa.const"() {values = dense<[[[3.0, 0.0]]]> : tensor<1x1x2xf32>} : () -> tensor<1x1x2xf32>
  %0, %1 = tosa.rfft2d %a
      : (tensor<1x1x2xf32>) -> (tensor<1x1x2xf32>, tensor<1x1x2xf32>)
  return %0, %1 : tensor<1x1x2xf32>, tensor<1x1x2xf32>
}

// -----

// A table of i16 interpolates between its entries.
// GIVES: [0, 32768, 32832]
func.func @main() -> tensor<3xi32> {
  %table = tensor.generate {
  ^bb0(%i: index):
    %entry = arith.index_cast %i : index to i16
    tensor.yield %entry : i16
  } : tensor<513xi16>
  %x = arith.constant dense<[-32768, 0, 64]> : tensor<3xi16>
  %r = tosa.table %x, %table : (tensor<3xi16>, tensor<513xi16>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// -----

// Shapes are computed.
// GIVES: [[7, 7, 7], [7, 7, 7]]
func.func @main() -> tensor<?x?xi8> {
  %x = arith.constant dense<7> : tensor<6xi8>
  %six = tosa.dim %x {axis = 0 : i32} : (tensor<6xi8>) -> !tosa.shape<1>
  %two = tosa.log2_floor_shape %six : (!tosa.shape<1>) -> !tosa.shape<1>
  %three = tosa.div_ceil_shape %six, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %shape = tosa.concat_shape %two, %three : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %r = tosa.reshape %x, %shape : (tensor<6xi8>, !tosa.shape<2>) -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

// -----

// A loop doubles a variable until it has reached 20.
// GIVES: 24
tosa.variable @v = dense<3> : tensor<i32>
func.func @main() -> tensor<i32> {
  %limit = arith.constant dense<20> : tensor<i32>
  %start = tosa.variable_read @v : tensor<i32>
  %end = tosa.while_loop (%x = %start) : (tensor<i32>) -> tensor<i32> {
    %more = tosa.greater %limit, %x : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%x: tensor<i32>):
    %twice = tosa.add %x, %x : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tosa.variable_write @v, %twice : tensor<i32>
    tosa.yield %twice : tensor<i32>
  }
  %r = tosa.variable_read @v : tensor<i32>
  return %r : tensor<i32>
}
