// Ops at the borders of the lowering's routes.
// USUALLY: assay-lower-to-llvm

func.func @copies_distinct(%a: memref<2xi8, strided<[2]>>, %b: memref<2xi8, strided<[2]>>) {
  %from, %to = memref.distinct_objects %a, %b : memref<2xi8, strided<[2]>>, memref<2xi8, strided<[2]>>
  memref.copy %from, %to : memref<2xi8, strided<[2]>> to memref<2xi8, strided<[2]>>
  return
}

// -----

func.func @compares_small_floats(%z: complex<f8E4M3FN>) -> i1 {
  %r = complex.eq %z, %z : complex<f8E4M3FN>
  return %r : i1
}

// -----

func.func @waits_on_device() {
  gpu.barrier
  return
}

// -----

// The first obstacle is the one that is named.
func.func @blocked_twice(%c: i1) {
  scf.if %c {
    "other.first"() : () -> ()
  }
  "other.second"() : () -> ()
  return
}

// -----

// PIPELINE: assay-lower-to-llvm{partial=true}
func.func @branches_on_device(%n: index, %c: i1, %m: memref<i1>) {
  gpu.launch blocks(%b0, %b1, %b2) in (%g0 = %n, %g1 = %n, %g2 = %n)
             threads(%t0, %t1, %t2) in (%s0 = %n, %s1 = %n, %s2 = %n) {
    scf.if %c {
      memref.store %c, %m[] : memref<i1>
    }
    "other.stays"() : () -> ()
    gpu.terminator
  }
  return
}

// -----

// PIPELINE: assay-lower-to-llvm{partial=true}
gpu.module @has_its_own_names {
  func.func @stays_inside(%n: index) -> index {
    %r = arith.addi %n, %n : index
    return %r : index
  }
}
func.func @beside_table() {
  return
}

// -----

omp.declare_reduction @sum_of_indices : index init {
^bb0(%any: index):
  %c0 = arith.constant 0 : index
  omp.yield(%c0 : index)
} combiner {
^bb0(%a: index, %b: index):
  %r = arith.addi %a, %b : index
  omp.yield(%r : index)
}

// -----

// Upstream's patterns run in this function, and must leave what has no LLVM type.
// PIPELINE: assay-lower-to-llvm{partial=true}
func.func @keeps_tensors_beside_scan(%n: index, %pad: i32) -> (vector<1x2xi32>, vector<[2]xi1>) {
  %t = "other.tensor"() : () -> tensor<1x2xi32>
  %rows = vector.transfer_read %t[%n, %n], %pad : tensor<1x2xi32>, vector<1x2xi32>
  %odd = "other.buffer"() : () -> memref<2x2xi32, affine_map<(i, j) -> (i floordiv 2, j)>>
  %more = vector.transfer_read %odd[%n, %n], %pad : memref<2x2xi32, affine_map<(i, j) -> (i floordiv 2, j)>>, vector<1x2xi32>
  %sum = arith.addi %rows, %more : vector<1x2xi32>
  %mask = vector.create_mask %n : vector<[2]xi1>
  return %sum, %mask : vector<1x2xi32>, vector<[2]xi1>
}

// -----

// PIPELINE: assay-lower-to-llvm
// PIPELINE: assay-lower-to-llvm{index-bitwidth=32}
func.func @casts_indices_to_halves(%v: vector<1x2xindex>) -> vector<1x4xi32> {
  %r = vector.bitcast %v : vector<1x2xindex> to vector<1x4xi32>
  return %r : vector<1x4xi32>
}

// -----

func.func @masks_a_broadcast_read(%m: memref<?x?xi32>, %on: vector<2xi1>, %n: index, %pad: i32) -> vector<2x[2]xi32> {
  %r = vector.mask %on {
    vector.transfer_read %m[%n, %n], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, 0)>} : memref<?x?xi32>, vector<2x[2]xi32>
  } : vector<2xi1> -> vector<2x[2]xi32>
  return %r : vector<2x[2]xi32>
}

// -----

!p = !ptr.ptr<#ptr.generic_space>
func.func @transfers_pointers(%m: memref<?x?x!p>, %on: vector<2xi1>, %n: index, %pad: !p) -> (vector<2x!p>, vector<1x2x!p>) {
  %row = vector.mask %on {
    vector.transfer_read %m[%n, %n], %pad : memref<?x?x!p>, vector<2x!p>
  } : vector<2xi1> -> vector<2x!p>
  %turned = vector.transfer_read %m[%n, %n], %pad {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?x!p>, vector<1x2x!p>
  return %row, %turned : vector<2x!p>, vector<1x2x!p>
}

// -----

func.func @takes_least_lanes(%v: vector<2x[1]xi8>) -> i8 {
  %r:2 = vector.to_elements %v : vector<2x[1]xi8>
  return %r#1 : i8
}

// -----

func.func @turns_two_that_scale(%v: vector<1x2x[2]xi8>) -> vector<2x1x[2]xi8> {
  %r = vector.transpose %v, [1, 0, 2] : vector<1x2x[2]xi8> to vector<2x1x[2]xi8>
  return %r : vector<2x1x[2]xi8>
}

// -----

// What is made for an op, or for a block's argument, has that one's location.
// PIPELINE: assay-lower-to-llvm{partial=true}
func.func @places_each_op(%n: index loc("n"), %any: memref<*xi8> loc("any")) {
  scf.for %i = %n to %n step %n {
    %twice = arith.addi %i, %i : index loc("twice")
    %thrice = arith.addi %twice, %i : index loc("thrice")
    "other.use"(%twice, %n) : (index, index) -> () loc("use")
  } loc("loop")
  cf.br ^again(%any : memref<*xi8>) loc("enter")
^again(%given: memref<*xi8> loc("given")):
  cf.br ^again(%given : memref<*xi8>) loc("repeat")
} loc("function")

// -----

// Each allocsize names the last argument.
func.func private @allocates_beside_buffer(memref<i8>, i64) -> !llvm.ptr attributes {passthrough = [["allocsize", "8589934591"], "cold"]}
func.func private @allocates_beside_bare(memref<i8>, i64) -> !llvm.ptr attributes {llvm.bareptr, passthrough = [["allocsize", "8589934591"]]}
func.func private @allocates_alone(i1, i64) -> !llvm.ptr attributes {passthrough = [["allocsize", "8589934591"]]}

// -----

// A C interface stores several results, and is not naked; nor is what calls one.
func.func @pairs_without_effects(%x: i32) -> (i32, i32) attributes {llvm.emit_c_interface, passthrough = [["memory", "0"]]} {
  return %x, %x : i32, i32
}
func.func private @naked_elsewhere(i32) attributes {llvm.emit_c_interface, passthrough = ["naked", "cold"]}

// -----

func.func @loads_under_fixed_mask(%m: memref<?xi8>, %on: vector<1xi1>, %v: vector<[1]xi8>, %n: index) -> vector<[1]xi8> {
  %r = vector.maskedload %m[%n], %on, %v : memref<?xi8>, vector<1xi1>, vector<[1]xi8> into vector<[1]xi8>
  return %r : vector<[1]xi8>
}

// -----

func.func @stores_under_scalable_mask(%m: memref<?xi8>, %on: vector<[1]xi1>, %v: vector<1xi8>, %n: index) {
  vector.maskedstore %m[%n], %on, %v : memref<?xi8>, vector<[1]xi1>, vector<1xi8>
  return
}
