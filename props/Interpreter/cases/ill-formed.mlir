// GIVES: undefined: a result does not have the sizes of its type
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %four = arith.constant dense<0> : tensor<4xi32>
  %any = tensor.cast %four : tensor<4xi32> to tensor<?xi32>
  %one = tensor.bitcast %any : tensor<?xi32> to tensor<1xi32>
  %size = tensor.dim %one, %c0 : tensor<1xi32>
  return %size : index
}

// -----

// GIVES: undefined: out of bounds: no such dimension
func.func @main() -> vector<1xi32> {
  %v = arith.constant dense<1> : vector<1xi32>
  %r = vector.multi_reduction <xor>, %v, %v [1] : vector<1xi32> to vector<1xi32>
  return %r : vector<1xi32>
}

// -----

// GIVES: undefined: poison used as an index
func.func @main() -> index {
  %m = memref.alloca() : memref<2xi8>
  %which = ub.poison : index
  %size = memref.dim %m, %which : memref<2xi8>
  return %size : index
}

// -----

// GIVES: unsupported: an update of a kind for other types
func.func @main() -> i32 {
  %x = arith.constant 1 : i32
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %r = memref.atomic_rmw maxnumf %x, %m[] : (i32, memref<i32>) -> i32
  return %r : i32
}

// -----

// GIVES: unsupported: a reduction of a kind for other types
func.func @main() -> i32 {
  %x = arith.constant 1 : i32
  %v = arith.constant dense<2> : vector<2xi32>
  %r = vector.multi_reduction <minimumf>, %v, %x [0] : vector<2xi32> to i32
  return %r : i32
}

// -----

// The second element would be in bounds, but the view starts before the buffer.
// GIVES: undefined: use of a poison memref
func.func @main() -> i32 {
  %x = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %before = arith.constant -1 : index
  %m = memref.alloca() : memref<i32>
  memref.store %x, %m[] : memref<i32>
  %v = memref.reinterpret_cast %m to offset: [%before], sizes: [2], strides: [1]
      : memref<i32> to memref<2xi32, strided<[1], offset: ?>>
  %r = memref.load %v[%c1] : memref<2xi32, strided<[1], offset: ?>>
  return %r : i32
}

// -----

// GIVES: undefined: a result does not have the sizes of its type
func.func @main() -> vector<2xi8> {
  %v = arith.constant dense<1> : vector<7xi8>
  %r = llvm.bitcast %v : vector<7xi8> to vector<2xi8>
  return %r : vector<2xi8>
}

// -----

// GIVES: undefined: a result does not have the sizes of its type
func.func @main() -> vector<4xf64> {
  %x = arith.constant 1.0 : f32
  %r = llvm.intr.experimental.constrained.fpext %x ignore : f32 to vector<4xf64>
  return %r : vector<4xf64>
}

// -----

// GIVES: unsupported: a conversion of floats on other types
func.func @main() -> i64 {
  %x = arith.constant 1.0 : f32
  %r = llvm.intr.experimental.constrained.fpext %x ignore : f32 to i64
  return %r : i64
}

// -----

// GIVES: undefined: out of bounds: no such lane
func.func @main() -> vector<1xi8> {
  %v = arith.constant dense<1> : vector<2xi8>
  %r = llvm.shufflevector %v, %v [4] : vector<2xi8>
  return %r : vector<1xi8>
}

// -----

// GIVES: undefined: a mask does not fit its vector
func.func @main() -> vector<2xi8> {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<8xi8>
  %on = arith.constant dense<true> : vector<2x2xi1>
  %else = arith.constant dense<0> : vector<2xi8>
  %r = vector.expandload %m[%c0], %on, %else : memref<8xi8>, vector<2x2xi1>, vector<2xi8> into vector<2xi8>
  return %r : vector<2xi8>
}

// -----

// GIVES: undefined: a vector does not fit where it is inserted
func.func @main() -> vector<2x2xi8> {
  %row = arith.constant dense<1> : vector<9xi8>
  %rows = arith.constant dense<0> : vector<2x2xi8>
  %r = vector.insert %row, %rows[1] : vector<9xi8> into vector<2x2xi8>
  return %r : vector<2x2xi8>
}

// -----

// GIVES: unsupported: a reshape with an empty group
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<1x1xi8>
  %same = memref.collapse_shape %m [[0, 1], []] : memref<1x1xi8> into memref<1x1xi8>
  %r = memref.load %same[%c0, %c0] : memref<1x1xi8>
  return %r : i8
}

// -----

// GIVES: undefined: out of bounds: not one index for each dimension
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<1xi32>
  %r = memref.generic_atomic_rmw %m[%c0, %c0] : memref<1xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }
  return %r : i32
}

// -----

// GIVES: undefined: a result does not have the sizes of its type
func.func @main() -> tensor<1xi8> {
  %t = arith.constant dense<1> : tensor<2xi8>
  %at = arith.constant dense<[[1], [0]]> : tensor<2x1xindex>
  %r = tensor.scatter %t into %t[%at] scatter_dims([0]) unique : (tensor<2xi8>, tensor<2xi8>, tensor<2x1xindex>) -> tensor<1xi8>
  return %r : tensor<1xi8>
}

// -----

// GIVES: undefined: two lanes are written to one element
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %lanes = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi32>
  %m = memref.alloca() : memref<2x2xi32, strided<[1, 1]>>
  vector.transfer_write %lanes, %m[%c0, %c0] : vector<2x2xi32>, memref<2x2xi32, strided<[1, 1]>>
  %r = memref.load %m[%c0, %c0] : memref<2x2xi32, strided<[1, 1]>>
  return %r : i32
}
