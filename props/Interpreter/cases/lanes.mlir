// The first lane has the lowest bits.
// GIVES: [33, -13] [1, 0, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 1, 1]
func.func @main() -> (vector<2xi8>, vector<16xi1>) {
  %a = arith.constant dense<[1, 2, 3, -1]> : vector<4xi4>
  %bytes = vector.bitcast %a : vector<4xi4> to vector<2xi8>
  %bits = vector.bitcast %a : vector<4xi4> to vector<16xi1>
  return %bytes, %bits : vector<2xi8>, vector<16xi1>
}

// -----

// Scans along each dimension.
// GIVES: [[1, 3, 6], [4, 9, 15]] [6, 15] [[7, 8, 9], [8, 10, 12]] [8, 10, 12]
func.func @main() -> (vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, vector<3xi32>) {
  %a = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %x = arith.constant dense<0> : vector<2xi32>
  %y = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %p:2 = vector.scan <add>, %a, %x {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %q:2 = vector.scan <add>, %a, %y {inclusive = false, reduction_dim = 0} : vector<2x3xi32>, vector<3xi32>
  return %p#0, %p#1, %q#0, %q#1 : vector<2x3xi32>, vector<2xi32>, vector<2x3xi32>, vector<3xi32>
}

// -----

// Rows are interleaved, and taken apart.
// GIVES: [[1, 5, 2, 6], [3, 7, 4, 8]] [[5, 6], [7, 8]]
func.func @main() -> (vector<2x4xi8>, vector<2x2xi8>) {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : vector<2x2xi8>
  %b = arith.constant dense<[[5, 6], [7, 8]]> : vector<2x2xi8>
  %both = vector.interleave %a, %b : vector<2x2xi8> -> vector<2x4xi8>
  %even, %odd = vector.deinterleave %both : vector<2x4xi8> -> vector<2x2xi8>
  return %both, %odd : vector<2x4xi8>, vector<2x2xi8>
}

// -----

// Lanes that are off take no room in memory.
// GIVES: [9, 2, 4, 9]
func.func @main() -> (vector<4xi8>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<2xi8>
  %a = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %other = arith.constant dense<9> : vector<4xi8>
  %odd = arith.constant dense<[false, true, false, true]> : vector<4xi1>
  %inner = arith.constant dense<[false, true, true, false]> : vector<4xi1>
  vector.compressstore %m[%c0], %odd, %a : memref<2xi8>, vector<4xi1>, vector<4xi8>
  %r = vector.expandload %m[%c0], %inner, %other : memref<2xi8>, vector<4xi1>, vector<4xi8> into vector<4xi8>
  return %r : vector<4xi8>
}

// -----

// A transfer of elements that are vectors pads with one.
// GIVES: [[1, 2], [8, 9]]
func.func @main() -> (vector<2x2xi8>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<1xvector<2xi8>>
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %pad = arith.constant dense<[8, 9]> : vector<2xi8>
  memref.store %a, %m[%c0] : memref<1xvector<2xi8>>
  %r = vector.transfer_read %m[%c0], %pad : memref<1xvector<2xi8>>, vector<2x2xi8>
  return %r : vector<2x2xi8>
}

// -----

// A part of a scalable vector must fit.
// GIVES: [0, 0, 1, 2] [poison, poison]
func.func @main() -> (vector<[4]xi8>, vector<2xi8>) {
  %zero = arith.constant dense<0> : vector<[4]xi8>
  %a = arith.constant dense<[1, 2]> : vector<2xi8>
  %whole = vector.scalable.insert %a, %zero[2] : vector<2xi8> into vector<[4]xi8>
  %past = vector.scalable.extract %whole[4] : vector<2xi8> from vector<[4]xi8>
  return %whole, %past : vector<[4]xi8>, vector<2xi8>
}

// -----

// Columns of a tensor are gathered, and scattered.
// GIVES: [[3, 6], [1, 4]] [[3, 1, 3], [6, 4, 6]]
func.func @main() -> (tensor<2x2xi8>, tensor<2x3xi8>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %g = tensor.gather %t[%from] gather_dims([1]) : (tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x2xi8>
  %s = tensor.scatter %g into %t[%to] scatter_dims([1]) unique
      : (tensor<2x2xi8>, tensor<2x3xi8>, tensor<2x1xindex>) -> tensor<2x3xi8>
  return %g, %s : tensor<2x2xi8>, tensor<2x3xi8>
}

// -----

// LLVM's matrices are lists of columns.
// GIVES: [1, 3, 5, 2, 4, 6] [35, 44, 44, 56]
func.func @main() -> (vector<6xi32>, vector<4xi32>) {
  %a = arith.constant dense<[1, 2, 3, 4, 5, 6]> : vector<6xi32>
  %t = llvm.intr.matrix.transpose %a {rows = 2 : i32, columns = 3 : i32} : vector<6xi32> into vector<6xi32>
  %p = llvm.intr.matrix.multiply %a, %t {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 2 : i32}
      : (vector<6xi32>, vector<6xi32>) -> vector<4xi32>
  return %t, %p : vector<6xi32>, vector<4xi32>
}

// -----

// In memory, a vector of narrow lanes is packed.
// GIVES: 33 [1, 2, 3]
func.func @main() -> (i8, vector<3xi4>) {
  %a = arith.constant dense<[1, 2, 3]> : vector<3xi4>
  %one = arith.constant 1 : i32
  %p = llvm.alloca %one x i16 : (i32) -> !llvm.ptr
  llvm.store %a, %p : vector<3xi4>, !llvm.ptr
  %byte = llvm.load %p : !llvm.ptr -> i8
  %again = llvm.load %p : !llvm.ptr -> vector<3xi4>
  return %byte, %again : i8, vector<3xi4>
}

// -----

// Half of a byte that was never written is stored by atomic updates.
// GIVES: 5
func.func @main() -> i4 {
  %high = arith.constant 0xF0 : i8
  %five = arith.constant 5 : i8
  %m = memref.alloca() : memref<i8>
  %old = memref.atomic_rmw andi %high, %m[] : (i8, memref<i8>) -> i8
  %cleared = memref.atomic_rmw ori %five, %m[] : (i8, memref<i8>) -> i8
  %byte = memref.load %m[] : memref<i8>
  %r = arith.trunci %byte : i8 to i4
  return %r : i4
}

// -----

// Each row is expanded from its own row of the buffer.
// GIVES: [[0, 1], [7, 0]]
memref.global "private" constant @rows : memref<2x2xi8> = dense<[[1, 2], [7, 8]]>
func.func @main() -> vector<2x2xi8> {
  %c0 = arith.constant 0 : index
  %m = memref.get_global @rows : memref<2x2xi8>
  %on = arith.constant dense<[[false, true], [true, false]]> : vector<2x2xi1>
  %zero = arith.constant dense<0> : vector<2x2xi8>
  %r = vector.expandload %m[%c0, %c0], %on, %zero
      : memref<2x2xi8>, vector<2x2xi1>, vector<2x2xi8> into vector<2x2xi8>
  return %r : vector<2x2xi8>
}

// -----

// A sparse constant is 0 elsewhere.
// GIVES: [[0, 5], [6, 0]]
func.func @main() -> tensor<2x2xi8> {
  %r = arith.constant sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// -----

// A dimension that may not exist is asked of a bad reshape.
// GIVES: undefined: use of a poison tensor
func.func @main() -> index {
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<0> : tensor<2xi8>
  %shape = arith.constant dense<[5]> : tensor<1xindex>
  %bad = tensor.reshape %t(%shape) : (tensor<2xi8>, tensor<1xindex>) -> tensor<*xi8>
  %r = tensor.dim %bad, %c3 : tensor<*xi8>
  return %r : index
}

// -----

// The allocation goes on, but the row does not.
// GIVES: undefined: out of bounds
func.func @main() {
  %m = memref.alloca() : memref<2x2xi8>
  %v = arith.constant dense<1> : vector<2xi8>
  affine.vector_store %v, %m[0, 1] : memref<2x2xi8>, vector<2xi8>
  return
}

// -----

// GIVES: undefined: out of bounds
func.func @main() -> vector<2xi8> {
  %m = memref.alloca() : memref<2x2xi8>
  %v = affine.vector_load %m[1, -1] : memref<2x2xi8>, vector<2xi8>
  return %v : vector<2xi8>
}
