// Results at the limits of what a wrapper computes.
// USUALLY: assay-dps-wrap{memrefs=true}

// The size has 127 terms, and is only six deep.
func.func @too_many_terms(%n: index) -> tensor<?xi8> {
  %n1 = arith.addi %n, %n : index
  %n2 = arith.addi %n1, %n1 : index
  %n3 = arith.addi %n2, %n2 : index
  %n4 = arith.addi %n3, %n3 : index
  %n5 = arith.addi %n4, %n4 : index
  %n6 = arith.addi %n5, %n5 : index
  %t = tensor.empty(%n6) : tensor<?xi8>
  return %t : tensor<?xi8>
}

// -----

// The size has 63 terms, here and in the caller.
func.func private @just_few_enough(%n: index) -> tensor<?xi8> {
  %n1 = arith.addi %n, %n : index
  %n2 = arith.addi %n1, %n1 : index
  %n3 = arith.addi %n2, %n2 : index
  %n4 = arith.addi %n3, %n3 : index
  %n5 = arith.addi %n4, %n4 : index
  %t = tensor.empty(%n5) : tensor<?xi8>
  return %t : tensor<?xi8>
}
func.func @calls_just_few_enough(%other: index, %n: index) -> tensor<?xi8> {
  %t = call @just_few_enough(%n) : (index) -> tensor<?xi8>
  return %t : tensor<?xi8>
}

// -----

func.func @sized_by_any_dimension(%t: tensor<?x?xi8>, %which: index) -> tensor<?xi8> {
  %n = tensor.dim %t, %which : tensor<?x?xi8>
  %r = tensor.empty(%n) : tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// A wrapper computes scalars, one at a time.
func.func @sized_by_sum_of_tensors(%t: tensor<index>) -> tensor<?xi8> {
  %twice = arith.addi %t, %t : tensor<index>
  %n = tensor.extract %twice[] : tensor<index>
  %r = tensor.empty(%n) : tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @sized_by_high_half(%n: index) -> tensor<?xi8> {
  %low, %high = arith.mului_extended %n, %n : index
  %r = tensor.empty(%high) : tensor<?xi8>
  return %r : tensor<?xi8>
}

// -----

// The wrapper keeps the type, so its address may go anywhere.
func.func @addressed_buffer() -> memref<2xi8> {
  %m = memref.alloc() : memref<2xi8>
  return %m : memref<2xi8>
}
func.func @gives_address() -> (() -> memref<2xi8>) {
  %f = func.constant @addressed_buffer : () -> memref<2xi8>
  return %f : () -> memref<2xi8>
}

// -----

// Nothing is known of a declaration, nor of what is split already.
func.func private @from_elsewhere() -> memref<2xi8>
func.func @passes_on_from_elsewhere() -> memref<2xi8> {
  %m = call @from_elsewhere() : () -> memref<2xi8>
  return %m : memref<2xi8>
}
func.func private @split_already() -> memref<2xi8> attributes {assay.dps = "wrapper"} {
  %m = memref.alloc() : memref<2xi8>
  return %m : memref<2xi8>
}
func.func @passes_on_split_already() -> memref<2xi8> {
  %m = call @split_already() : () -> memref<2xi8>
  return %m : memref<2xi8>
}

// -----

// The dialect takes this attribute on a result, and not on an argument.
func.func @fits_only_a_result(%t: tensor<2xi8>) -> (tensor<2xi8> {bufferization.note}) {
  return %t : tensor<2xi8>
}
