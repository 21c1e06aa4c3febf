// What the lowering declines, or with `partial` leaves behind casts.
// USUALLY: assay-lower-to-llvm
// USUALLY: assay-lower-to-llvm{partial=true}

func.func private @variadic_interface(i32) attributes {func.varargs = true, llvm.emit_c_interface}

// -----

func.func private @common_one() attributes {llvm.linkage = #llvm.linkage<common>} {
  return
}

// -----

func.func private @internal_declaration() attributes {llvm.linkage = #llvm.linkage<internal>}

// -----

memref.global "private" @before_start : memref<2xi32, strided<[-1]>> = dense<[1, 2]>

// -----

func.func private @bare_addressed(%m: memref<2xi32>) -> i32 attributes {llvm.bareptr} {
  %r = affine.load %m[1] : memref<2xi32>
  return %r : i32
}
func.func @calls_bare_address(%m: memref<2xi32>) -> i32 {
  %f = func.constant @bare_addressed : (memref<2xi32>) -> i32
  %r = func.call_indirect %f(%m) : (memref<2xi32>) -> i32
  return %r : i32
}

// -----

func.func @scalable_results(%v: vector<[2]xi32>, %a: i32) -> (vector<[2]xi32>, i32) attributes {llvm.emit_c_interface} {
  return %v, %a : vector<[2]xi32>, i32
}

// -----

func.func @wide_atomic(%m: memref<i128>, %a: i128) -> i128 {
  %r = memref.atomic_rmw addi %a, %m[] : (i128, memref<i128>) -> i128
  return %r : i128
}

// -----

func.func @odd_atomic(%m: memref<i24>, %a: i24) -> i24 {
  %r = memref.atomic_rmw addi %a, %m[] : (i24, memref<i24>) -> i24
  return %r : i24
}

// -----

func.func @casts_buffer(%m: memref<2xi32>) -> index {
  %wide = arith.index_cast %m : memref<2xi32> to memref<2xindex>
  %r = affine.load %wide[1] : memref<2xindex>
  return %r : index
}

// -----

func.func @assigns(%a: i32) -> i32 {
  %r = affine.parallel (%i) = (0) to (1) reduce ("assign") -> i32 {
    affine.yield %a : i32
  }
  return %r : i32
}

// -----

func.func private @malloc(f32) -> f32
func.func @needs_malloc() {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  return
}

// -----

func.func @tensor_in_branches(%c: i1, %a: i32, %i: index) -> index {
  %t = tensor.from_elements %a : tensor<i32>
  cf.cond_br %c, ^left(%t, %i : tensor<i32>, index), ^right(%i : index)
^left(%u: tensor<i32>, %j: index):
  %e = tensor.extract %u[] : tensor<i32>
  %k = arith.index_cast %e : i32 to index
  cf.br ^right(%k : index)
^right(%r: index):
  return %r : index
}

// -----

func.func @loop_in_kept_op(%n: index, %m: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %t = tensor.generate {
  ^bb0(%i: index):
    %zero = arith.constant 0 : i32
    %sum = affine.for %j = 0 to 2 iter_args(%s = %zero) -> i32 {
      %e = affine.load %m[%j] : memref<2xi32>
      %next = arith.addi %s, %e : i32
      affine.yield %next : i32
    }
    tensor.yield %sum : i32
  } : tensor<1xi32>
  %r = tensor.extract %t[%c0] : tensor<1xi32>
  return %r : i32
}

// -----

%outside = arith.constant 1 : index

// -----

func.func @in_a_graph(%i: index) {
  "other.graph"() ({
    %twice = arith.addi %sum, %sum : index
    %sum = arith.addi %i, %i : index
    "other.empty"() ({}) : () -> ()
    "other.done"(%twice) : (index) -> ()
  }) : () -> ()
  return
}

// -----

func.func @holds_no_bits(%m: memref<2xcomplex<i0>>) {
  return
}

// -----

func.func @holds_strangers(%z: memref<2xmemref<2xi32, "far">>) {
  return
}

// -----

func.func @narrow_atomic(%m: memref<i4>, %a: i4) {
  %r = memref.atomic_rmw addi %a, %m[] : (i4, memref<i4>) -> i4
  return
}

// -----

func.func @atomic_on_small_float(%m: memref<f8E5M2>, %a: f8E5M2) {
  %r = memref.atomic_rmw addf %a, %m[] : (f8E5M2, memref<f8E5M2>) -> f8E5M2
  return
}

// -----

func.func @atomic_of_other_kind(%m: memref<i32>, %a: i32) {
  %r = memref.atomic_rmw maxnumf %a, %m[] : (i32, memref<i32>) -> i32
  return
}

// -----

func.func @atomic_without_index(%m: memref<2xi32>) {
  %r = memref.generic_atomic_rmw %m[] : memref<2xi32> {
  ^bb0(%old: i32):
    memref.atomic_yield %old : i32
  }
  return
}

// -----

func.func @oddly_aligned() {
  %m = memref.alloca() {alignment = 8589934592} : memref<i32>
  return
}

// -----

func.func @divides_by_symbol(%n: index) {
  %m = memref.alloca()[%n] : memref<2xi32, affine_map<(i)[s] -> (i + 4 floordiv s)>>
  return
}

// -----

func.func @divides_by_zero(%m: memref<2xi32>, %i: index) {
  %v = affine.vector_load %m[%i floordiv 0] : memref<2xi32>, vector<1xi32>
  return
}

// -----

func.func @starts_nowhere(%i: index) {
  affine.for %j = affine_map<(i) -> (i mod 0)>(%i) to 2 {
  }
  return
}

// -----

func.func @nest_starts_nowhere(%i: index) {
  affine.parallel (%j) = (%i mod 0) to (2) {
  }
  return
}

// -----

func.func @casts_padded_rows(%m: memref<2x3xi32>) {
  %r = vector.type_cast %m : memref<2x3xi32> to memref<vector<2x3xi32>>
  return
}

// -----

func.func @casts_packed_lanes(%m: memref<4xi1>) {
  %r = vector.type_cast %m : memref<4xi1> to memref<vector<4xi1>>
  return
}

// -----

func.func @expands_rows(%m: memref<2x2xi32>, %on: vector<2x2xi1>, %v: vector<2x2xi32>, %i: index) {
  %r = vector.expandload %m[%i, %i], %on, %v : memref<2x2xi32>, vector<2x2xi1>, vector<2x2xi32> into vector<2x2xi32>
  return
}

// -----

func.func @inserts_other_shape(%row: vector<3xi16>, %rows: vector<2x2xi16>) {
  %r = vector.insert %row, %rows[1] : vector<3xi16> into vector<2x2xi16>
  return
}

// -----

func.func @inserts_past_the_end(%part: vector<[4]xi32>, %v: vector<[4]xi32>) {
  %r = vector.scalable.insert %part, %v[4] : vector<[4]xi32> into vector<[4]xi32>
  return
}

// -----

func.func @contracts_one_lane(%v: vector<[1]xi32>, %a: i32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %v, %a : vector<[1]xi32>, vector<[1]xi32> into i32
  return
}

// -----

func.func @contracts_half_scaled(%v: vector<[2]xi32>, %w: vector<2xi32>, %a: i32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %w, %a : vector<[2]xi32>, vector<2xi32> into i32
  return
}

// -----

func.func @contracts_floats_into_integer(%v: vector<2xf16>, %a: i32) {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %v, %a : vector<2xf16>, vector<2xf16> into i32
  vector.print %r : i32
  return
}

// -----

func.func @dots_scaled_columns(%v: vector<2xi32>, %m: vector<2x[2]xi32>, %sum: vector<[2]xi32>) {
  %r = vector.contract {indexing_maps = [affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (j)>], iterator_types = ["parallel", "reduction"]}
      %v, %m, %sum : vector<2xi32>, vector<2x[2]xi32> into vector<[2]xi32>
  return
}

// -----

func.func @scales_rows(%a: i32) {
  %v = vector.broadcast %a : i32 to vector<[2]x2xi32>
  %r = vector.shape_cast %v : vector<[2]x2xi32> to vector<[4]xi32>
  "other.use"(%r) : (vector<[4]xi32>) -> ()
  return
}

// -----

func.func @reduces_by_other_kind(%v: vector<2x2xi32>, %sum: vector<2xi32>) {
  %r = vector.multi_reduction <minimumf>, %v, %sum [0] : vector<2x2xi32> to vector<2xi32>
  vector.print %r : vector<2xi32>
  return
}

// -----

func.func @adds_small_floats(%x: f8E5M2, %m: memref<f8E5M2>) {
  %r = arith.addf %x, %x : f8E5M2
  memref.store %r, %m[] : memref<f8E5M2>
  return
}

// -----

func.func @widens_small_float(%x: f8E5M2, %m: memref<f32>) {
  %r = arith.extf %x : f8E5M2 to f32
  memref.store %r, %m[] : memref<f32>
  return
}

// -----

func.func @measures_small_floats(%z: complex<f8E5M2>, %m: memref<f8E5M2>) {
  %r = complex.abs %z : complex<f8E5M2>
  memref.store %r, %m[] : memref<f8E5M2>
  return
}

// -----

func.func @moves_by_engine(%from: memref<2xi32>, %to: memref<2xi32, 1>, %tag: memref<1xi32>, %n: index) {
  affine.dma_start %from[0], %to[0], %tag[0], %n : memref<2xi32>, memref<2xi32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

// -----

func.func @holds_module(%a: i32) {
  builtin.module {
    %inner = arith.constant 1 : i32
  }
  return
}

// -----

func.func @measures_tensor(%i: index) {
  %t = tensor.empty(%i) : tensor<?xi32>
  %r = arith.addi %t, %t : tensor<?xi32>
  %rank = tensor.rank %r : tensor<?xi32>
  vector.print %rank : index
  return
}

// -----

func.func @casts_tuple() {
  %t = "other.give"() : () -> tuple<>
  "other.use"(%t) : (tuple<>) -> ()
  %i = builtin.unrealized_conversion_cast %t : tuple<> to i32
  return
}

// -----

func.func @receives_tensor_from_nowhere() {
  return
^never(%t: tensor<i32>):
  return
}

// -----

memref.global @of_no_type : memref<2xi0>

// -----

memref.global @spans_too_much : memref<3xi8, strided<[4611686018427387904]>>

// -----

memref.global @scatters_too_much : memref<2xi8, strided<[134217728]>> = dense<[1, 2]>

// -----

memref.global @scatters_a_resource : memref<2xi8, strided<[2]>> = dense_resource<nothing>

// -----

memref.global @is_a_resource : memref<i8> = dense_resource<nothing>

// -----

func.func private @gives_two(i32) -> (i32, i32)
func.func @gives_two_by_tail(%a: i32) -> (i32, i32) {
  %r:2 = call @gives_two(%a) {TailCallKind = #llvm.tailcallkind<musttail>} : (i32) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}

// -----

func.func @scalable_rows_twice(%v: vector<2x[2]xi32>) -> (vector<2x[2]xi32>, vector<2x[2]xi32>) attributes {llvm.emit_c_interface} {
  return %v, %v : vector<2x[2]xi32>, vector<2x[2]xi32>
}

// -----

// PIPELINE: assay-lower-to-llvm{use-bare-ptr-memref-call-conv=true}
func.func @calls_with_open_shape(%f: (memref<?xi32>) -> (), %n: index) {
  %m = memref.alloca(%n) : memref<?xi32>
  func.call_indirect %f(%m) : (memref<?xi32>) -> ()
  return
}

// -----

// PIPELINE: assay-lower-to-llvm{index-bitwidth=32}
func.func @copies_unranked_narrowly(%a: memref<*xi32>, %b: memref<*xi32>) {
  memref.copy %a, %b : memref<*xi32> to memref<*xi32>
  return
}

// -----

func.func @erff(%x: f32) -> f32 {
  %r = math.erf %x : f32
  return %r : f32
}

// -----

func.func private @_mlir_ciface_defined_twice() {
  return
}
func.func @defined_twice() attributes {llvm.emit_c_interface} {
  return
}

// -----

%outside_of_llvm = llvm.mlir.constant(1 : i32) : i32

// -----

%lanes_outside = vector.step : vector<2xindex>
%part_outside = vector.scalable.extract %scaled_outside[0] : vector<2xi32> from vector<[2]xi32>
%scaled_outside = ub.poison : vector<[2]xi32>

// -----

"other.table"() ({
  %inside = arith.constant 1 : index
  "other.use"(%inside) : (index) -> ()
}) : () -> ()
gpu.module @kernels {
  func.func @on_device(%i: index) -> index {
    return %i : index
  }
}

// -----

func.func private @takes_any(memref<*xi32>)
func.func @slots_of_kept_ops(%m: memref<2xi32>, %t: tensor<i32>, %c: i1, %v: vector<2x2xi32>, %n: index) -> (tensor<i32>, vector<2x2xi32>) {
  %r = scf.if %c -> tensor<i32> {
    %any = memref.cast %m : memref<2xi32> to memref<*xi32>
    func.call @takes_any(%any) : (memref<*xi32>) -> ()
    scf.yield %t : tensor<i32>
  } else {
    scf.yield %t : tensor<i32>
  }
  "other.later"() ({
    %any = memref.cast %m : memref<2xi32> to memref<*xi32>
    func.call @takes_any(%any) : (memref<*xi32>) -> ()
    %pad = arith.constant 7 : i32
    %read = vector.transfer_read %m[%n], %pad : memref<2xi32>, vector<2xi32>
    %rows = math.ipowi %v, %v : vector<2x2xi32>
    %sum = arith.addi %rows, %v : vector<2x2xi32>
    "other.done"(%read, %sum) : (vector<2xi32>, vector<2x2xi32>) -> ()
  }, {
  }) : () -> ()
  %after = arith.constant dense<7> : vector<2x2xi32>
  return %r, %after : tensor<i32>, vector<2x2xi32>
}

// -----

func.func @branches_beside_stranger(%c: i1, %i: index) -> index {
  cf.cond_br %c, ^odd, ^join(%i : index)
^odd:
  "other.branch"(%i)[^join] : (index) -> ()
^join(%r: index):
  return %r : index
}

// -----

func.func @reads_more_dimensions(%m: memref<4xi32>) -> vector<1x2xi32> {
  %r = affine.vector_load %m[1] : memref<4xi32>, vector<1x2xi32>
  return %r : vector<1x2xi32>
}

// -----

func.func @sums_small_floats(%x: f8E5M2) -> f8E5M2 {
  %r = affine.parallel (%i) = (0) to (2) reduce ("addf") -> f8E5M2 {
    affine.yield %x : f8E5M2
  }
  return %r : f8E5M2
}

// -----

func.func @branches_on_nothing(%i: index) {
  affine.if affine_set<(i) : (i mod -2 == 0)>(%i) {
  }
  return
}

// -----

func.func @inserts_before_the_start(%v: vector<[4]xi32>) -> vector<[4]xi32> {
  %r = vector.scalable.insert %v, %v[-4] : vector<[4]xi32> into vector<[4]xi32>
  return %r : vector<[4]xi32>
}

// -----

// The module is restored, in which an op is used ahead of its definition.
// PIPELINE: assay-lower-to-llvm{partial=true}
"other.use"(%later) : (i32) -> ()
%later = "other.give"() : () -> i32
func.func @puts(%c: i1) {
  cf.assert %c, "it holds"
  return
}

// -----

func.func private @takes_tensor(tensor<i32>)
func.func @passes_tensor(%a: i32) {
  %t = tensor.from_elements %a : tensor<i32>
  call @takes_tensor(%t) : (tensor<i32>) -> ()
  return
}

// -----

// The patterns must not take this for the printer.
func.func @printNewline() {
  return
}
func.func @prints_beside_namesake(%v: vector<[2]xi32>) {
  vector.print %v : vector<[2]xi32>
  return
}

// -----

// What a function of another dialect holds may have several blocks.
ml_program.func @of_other_dialect(%x: i32) -> i32 {
  %r = math.ipowi %x, %x : i32
  ml_program.return %r : i32
}

// -----

func.func @contracts_into_narrower(%v: vector<2xf32>, %sum: bf16) -> bf16 {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %v, %v, %sum : vector<2xf32>, vector<2xf32> into bf16
  return %r : bf16
}

// -----

// LLVM's matrices do not scale, nor do the broadcasts of `parallelarith`.
// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=llvmintr}
// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=parallelarith}
func.func @multiplies_scaled_matrices(%a: vector<1x1xi32>, %b: vector<1x[2]xi32>, %sum: vector<1x[2]xi32>) -> vector<1x[2]xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %sum : vector<1x1xi32>, vector<1x[2]xi32> into vector<1x[2]xi32>
  return %r : vector<1x[2]xi32>
}

// -----

// Its dialect has patterns, and none for it.
func.func @claimed_in_vain(%p: !ptr.ptr<#ptr.generic_space>) -> i32 {
  %v = ptr.load %p : !ptr.ptr<#ptr.generic_space> -> i32
  return %v : i32
}

// -----

func.func @scans_from_narrower(%v: vector<2xi32>, %start: vector<i16>) -> vector<2xi32> {
  %r:2 = vector.scan <add>, %v, %start {inclusive = false, reduction_dim = 0 : i64} : vector<2xi32>, vector<i16>
  return %r#0 : vector<2xi32>
}

// -----

func.func @casts_to_other_type(%i: index) -> i8 {
  %r = builtin.unrealized_conversion_cast %i : index to i8
  return %r : i8
}

// -----

// Upstream's patterns make an invalid op of it.
func.func @reduces_scaled_integers_as_floats(%v: vector<3x[4]xi16>) -> vector<3x[4]xi16> {
  %r = vector.multi_reduction <maxnumf>, %v, %v [] : vector<3x[4]xi16> to vector<3x[4]xi16>
  return %r : vector<3x[4]xi16>
}
