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
