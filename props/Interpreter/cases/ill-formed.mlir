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
