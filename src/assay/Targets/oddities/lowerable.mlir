// What the lowering has a rule for, and no emitter writes.
// USUALLY: assay-lower-to-llvm

func.func @copies_unranked(%a: memref<2x3xi32>, %b: memref<2x3xi32>, %c: i1) {
  %x = memref.cast %a : memref<2x3xi32> to memref<*xi32>
  %y = memref.cast %b : memref<2x3xi32> to memref<*xi32>
  %from = arith.select %c, %x, %y : memref<*xi32>
  %to = arith.select %c, %y, %x : memref<*xi32>
  memref.copy %from, %to : memref<*xi32> to memref<*xi32>
  memref.copy %to, %x : memref<*xi32> to memref<*xi32>
  return
}

// -----

func.func @reshapes_to_any_rank(%m: memref<6xi32>) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %shape = memref.alloca(%c2) : memref<?xindex>
  memref.store %c2, %shape[%c0] : memref<?xindex>
  memref.store %c3, %shape[%c1] : memref<?xindex>
  %any = memref.reshape %m(%shape) : (memref<6xi32>, memref<?xindex>) -> memref<*xi32>
  %columns = memref.dim %any, %c1 : memref<*xi32>
  %rows = memref.cast %any : memref<*xi32> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %r = memref.load %rows[%c1, %c1] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  return %r, %columns : i32, index
}

// -----

func.func @symbolic_layout(%a: i32, %b: i32, %up: i1) -> (i32, i32) {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %stride = arith.select %up, %c5, %c2 : index
  %m = memref.alloc()[%c5, %stride] : memref<3x2xi32, strided<[?, 1], offset: ?>>
  affine.store %a, %m[0, 1] : memref<3x2xi32, strided<[?, 1], offset: ?>>
  affine.store %b, %m[2, 1] : memref<3x2xi32, strided<[?, 1], offset: ?>>
  %x = affine.load %m[0, 1] : memref<3x2xi32, strided<[?, 1], offset: ?>>
  %y = affine.load %m[2, 1] : memref<3x2xi32, strided<[?, 1], offset: ?>>
  memref.dealloc %m : memref<3x2xi32, strided<[?, 1], offset: ?>>
  return %x, %y : i32, i32
}

// -----

func.func @backwards(%a: i32) -> i32 {
  %m = memref.alloc() : memref<3xi32, strided<[-2], offset: 4>>
  affine.store %a, %m[0] : memref<3xi32, strided<[-2], offset: 4>>
  affine.store %a, %m[2] : memref<3xi32, strided<[-2], offset: 4>>
  %r = affine.load %m[2] : memref<3xi32, strided<[-2], offset: 4>>
  memref.dealloc %m : memref<3xi32, strided<[-2], offset: 4>>
  return %r : i32
}

// -----

memref.global "private" constant @spread : memref<2x2xi32, strided<[1, 3], offset: 1>> = dense<[[1, 2], [3, 4]]>
func.func @reads_spread() -> (i32, i32) {
  %m = memref.get_global @spread : memref<2x2xi32, strided<[1, 3], offset: 1>>
  %x = affine.load %m[0, 1] : memref<2x2xi32, strided<[1, 3], offset: 1>>
  %y = affine.load %m[1, 1] : memref<2x2xi32, strided<[1, 3], offset: 1>>
  return %x, %y : i32, i32
}

// -----

func.func @hinted(%a: memref<4xi32>, %b: memref<4xi32>) {
  %aligned = memref.assume_alignment %a, 4 : memref<4xi32>
  %x, %y = memref.distinct_objects %aligned, %b : memref<4xi32>, memref<4xi32>
  %part = memref.subview %x[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  %any = memref.cast %y : memref<4xi32> to memref<?xi32>
  %c1 = arith.constant 1 : index
  %r = memref.load %part[%c1] : memref<2xi32, strided<[1], offset: 1>>
  memref.store %r, %any[%c1] : memref<?xi32>
  return
}

// -----

func.func private @made_elsewhere(i32) -> (memref<?xi32>, i32) attributes {llvm.emit_c_interface}
func.func @without_effects(%a: i32 {llvm.returned}) -> i32 attributes {llvm.readnone} {
  return %a : i32
}
func.func @returns_descriptor(%m: memref<?xi32> {llvm.noalias}) -> memref<?xi32> {
  return %m : memref<?xi32>
}

// -----

func.func private @bare(%m: memref<2xi32>) -> i32 attributes {llvm.bareptr} {
  %r = affine.load %m[1] : memref<2xi32>
  return %r : i32
}
func.func @calls_bare(%m: memref<2xi32>) -> i32 {
  %r = call @bare(%m) : (memref<2xi32>) -> i32
  return %r : i32
}

// -----

func.func private @rank_of(%m: memref<*xi32>) -> index {
  %r = memref.rank %m : memref<*xi32>
  return %r : index
}
func.func @passes_unranked(%m: memref<2xi32>) -> index {
  %any = memref.cast %m : memref<2xi32> to memref<*xi32>
  %r = call @rank_of(%any) {TailCallKind = #llvm.tailcallkind<tail>} : (memref<*xi32>) -> index
  return %r : index
}

// -----

memref.global "private" constant @pow : memref<i32> = dense<3>
func.func private @erff(%x: f32) -> f32 attributes {passthrough = ["cold"]} {
  return %x : f32
}
func.func @namesakes(%x: f32) -> (f32, f32, i32) {
  %own = call @erff(%x) : (f32) -> f32
  %real = math.erf %x : f32
  %m = memref.get_global @pow : memref<i32>
  %three = memref.load %m[] : memref<i32>
  return %own, %real, %three : f32, f32, i32
}

// -----

func.func private @malloc(i64) -> !llvm.ptr
func.func @allocates_twice(%a: i32) -> i32 {
  %m = memref.alloc() : memref<i32>
  memref.store %a, %m[] : memref<i32>
  %r = memref.load %m[] : memref<i32>
  memref.dealloc %m : memref<i32>
  return %r : i32
}

// -----

func.func @half_lowered(%p: !llvm.ptr, %i: index) -> i32 {
  %wide = builtin.unrealized_conversion_cast %i : index to i64
  %r = llvm.trunc %wide : i64 to i32
  return %r : i32
}
module @lowered_inside {
  memref.global "private" @counter : memref<i32> = dense<1>
  func.func @reads_counter() -> i32 {
    %m = memref.get_global @counter : memref<i32>
    %r = memref.load %m[] : memref<i32>
    return %r : i32
  }
}

// -----

func.func private @not_inlined(%a: i32) -> i32 attributes {no_inline} {
  return %a : i32
}
func.func @keeps_properties(%m: memref<2xi32>, %a: i32, %c: i1) -> i32 {
  %c1 = arith.constant 1 : index
  memref.store %a, %m[%c1] {alignment = 4, nontemporal = true, mine} : memref<2xi32>
  %x = memref.load %m[%c1] {nontemporal = true, mine} : memref<2xi32>
  %y = call @not_inlined(%x) {no_inline} : (i32) -> i32
  %less = arith.cmpi slt, %x, %y {mine, llvm.noundef} : i32
  cf.cond_br %less weights([1, 9]), ^rare, ^usual {llvm.noundef, mine}
^rare:
  return %x : i32
^usual:
  return %y : i32
}

// -----

// An attribute goes to the op that has the effect, and takes no property's place.
func.func @places_attributes(%n: index, %m: memref<?x?xi32>, %a: i32) -> (i32, i32) {
  %c2 = arith.constant 2 : index
  %buffer = memref.alloc(%c2) {alignment = 64, llvm.noundef, callee = 1, other.tag} : memref<?xi32>
  %old = memref.atomic_rmw assign %a, %m[%n, %n] {other.tag, ordering = "none"} : (i32, memref<?x?xi32>) -> i32
  %rounded = arith.ceildivui %a, %a {other.tag} : i32
  %less = arith.cmpi slt, %a, %rounded {other.tag} : i32
  memref.dealloc %buffer : memref<?xi32>
  return %old, %rounded : i32, i32
}
func.func @misnames_properties() attributes {CConv = "fast", function_type_of = i32, visibility_ = 1 : i8} {
  return
}
memref.global "private" @misnames_linkage : memref<i32> = dense<1> {addr_space = 3 : i32, visibility_ = 1 : i64}

// -----

func.func private @wrapped_in_private(%a: i8 {llvm.signext}) -> (i8 {llvm.signext}) attributes {llvm.emit_c_interface, llvm.readnone} {
  return %a : i8
}
func.func private @weak_one() attributes {llvm.linkage = #llvm.linkage<extern_weak>}
func.func private @external_one() attributes {llvm.linkage = #llvm.linkage<external>}

// -----

// PIPELINE: assay-lower-to-llvm{emit-c-interface=true}
func.func @wrapped_by_option(%a: i8) {
  return
}

// -----

func.func @copies_runs(%a: memref<2x1x2xi32, strided<[8, 5, 1]>>, %b: memref<2x1x2xi32>,
                       %c: memref<2x?xi32, strided<[1, 1]>>, %d: memref<2x?xi32>) {
  memref.copy %a, %b : memref<2x1x2xi32, strided<[8, 5, 1]>> to memref<2x1x2xi32>
  memref.copy %c, %d : memref<2x?xi32, strided<[1, 1]>> to memref<2x?xi32>
  return
}

// -----

func.func @folds_what_is_static(%m: memref<4x?xi32>, %i: index) -> (index, index, index, index, index, i32) {
  %c0 = arith.constant 0 : index
  %c7 = arith.constant 7 : index
  %half = affine.apply affine_map<(i) -> (i floordiv 2)>(%c7)
  %least = affine.min affine_map<(i) -> (i, 4)>(%c7)
  %most = affine.max affine_map<(i) -> (i, 4)>(%c7)
  %quarter = affine.apply affine_map<(i) -> (i floordiv 4 + i mod 4)>(%i)
  %third = affine.apply affine_map<(i) -> (i ceildiv 3)>(%i)
  %first = memref.load %m[%c0, %c0] : memref<4x?xi32>
  return %half, %least, %most, %quarter, %third, %first : index, index, index, index, index, i32
}

// -----

func.func @shares_constants(%c: i1, %m: memref<?x?xi64>, %i: index) -> (i64, index, i128) {
  %two = arith.constant 2 : i64
  %c2 = arith.constant 2 : index
  %wide = arith.constant 2 : i128
  scf.if %c {
    %again = arith.constant 2 : i64
    %x = memref.load %m[%i, %i] : memref<?x?xi64>
    %sum = arith.addi %x, %again : i64
    memref.store %sum, %m[%i, %i] : memref<?x?xi64>
  }
  return %two, %c2, %wide : i64, index, i128
}

// -----

func.func @allocates_layouts(%n: i2, %a: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %more = arith.index_castui %n : i2 to index
  %rows = arith.addi %more, %c1 : index
  %m = memref.alloc(%rows) : memref<?x2xi32, strided<[3, 1]>>
  %s = memref.alloca(%rows, %c3)[%c3] : memref<?x?xi32, strided<[4, 1], offset: ?>>
  memref.store %a, %m[%more, %c1] : memref<?x2xi32, strided<[3, 1]>>
  memref.store %a, %s[%more, %c1] : memref<?x?xi32, strided<[4, 1], offset: ?>>
  %r = memref.load %m[%more, %c1] : memref<?x2xi32, strided<[3, 1]>>
  memref.dealloc %m : memref<?x2xi32, strided<[3, 1]>>
  return %r : i32
}

// -----

func.func @allocates_rows_of_lanes(%v: vector<2x8xi32>) -> vector<2x8xi32> {
  %m = memref.alloc() : memref<vector<2x8xi32>>
  memref.store %v, %m[] : memref<vector<2x8xi32>>
  %r = memref.load %m[] : memref<vector<2x8xi32>>
  memref.dealloc %m : memref<vector<2x8xi32>>
  return %r : vector<2x8xi32>
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = dense<256> : vector<2xi64>>} {
  func.func @allocates_padded_floats() -> (memref<3xf32>, memref<3xcomplex<f64>>) {
    %m = memref.alloc() : memref<3xf32>
    %n = memref.alloc() : memref<3xcomplex<f64>>
    return %m, %n : memref<3xf32>, memref<3xcomplex<f64>>
  }
}

// -----

func.func @assumes_once_a_block(%m: memref<4xi32>, %c: i1, %a: i32) {
  %c1 = arith.constant 1 : index
  %aligned = memref.assume_alignment %m, 4 : memref<4xi32>
  %sole = memref.distinct_objects %aligned : memref<4xi32>
  %x = memref.load %sole[%c1] : memref<4xi32>
  memref.store %x, %sole[%c1] : memref<4xi32>
  %again = memref.assume_alignment %sole, 2 : memref<4xi32>
  %v = vector.load %again[%c1] : memref<4xi32>, vector<2xi32>
  %part = memref.subview %m[1] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 1>>
  %offset = memref.assume_alignment %part, 4 : memref<2xi32, strided<[1], offset: 1>>
  memref.store %a, %offset[%c1] : memref<2xi32, strided<[1], offset: 1>>
  return
}

// -----

func.func @switches_twice_on_one(%flag: i2, %a: i32, %b: i32) -> i32 {
  cf.switch %flag : i2, [default: ^done(%a : i32), 1: ^done(%b : i32), 1: ^done(%a : i32)]
^done(%r: i32):
  return %r : i32
}

// -----

func.func @steps_near_the_end(%end: i8, %m: memref<i8>) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %far = arith.constant 100 : i8
  %near = arith.constant 20 : i8
  scf.for %i = %zero to %end step %one : i8 { memref.store %i, %m[] : memref<i8> }
  scf.for %i = %zero to %near step %far : i8 { memref.store %i, %m[] : memref<i8> }
  scf.for %i = %near to %far step %far : i8 { memref.store %i, %m[] : memref<i8> }
  scf.for %i = %zero to %end step %far : i8 { memref.store %i, %m[] : memref<i8> }
  return
}

// -----

func.func private @rank_and_size(%m: memref<*xi32>) -> index {
  %c0 = arith.constant 0 : index
  %r = memref.dim %m, %c0 : memref<*xi32>
  return %r : index
}
func.func @unranked_in_cycle(%again: i1, %m: memref<*xi32>, %n: memref<1x1x1x1x1x1x1x1x1xi32>) -> index {
  cf.br ^loop(%again, %m : i1, memref<*xi32>)
^loop(%goes: i1, %given: memref<*xi32>):
  %false = arith.constant false
  cf.cond_br %goes, ^loop(%false, %m : i1, memref<*xi32>), ^done(%given : memref<*xi32>)
^done(%last: memref<*xi32>):
  %r = memref.rank %last : memref<*xi32>
  return %r : index
}

// -----

func.func private @gives_any(%m: memref<*xi32>) -> memref<*xi32> {
  return %m : memref<*xi32>
}
func.func @unranked_leaves_scope(%m: memref<2xi32>) -> index {
  %c0 = arith.constant 0 : index
  %any = memref.cast %m : memref<2xi32> to memref<*xi32>
  %left = memref.alloca_scope -> memref<*xi32> {
    %given = func.call @gives_any(%any) : (memref<*xi32>) -> memref<*xi32>
    memref.alloca_scope.return %given : memref<*xi32>
  }
  %r = memref.dim %left, %c0 : memref<*xi32>
  return %r : index
}

// -----

func.func @changes_space(%a: i32) -> i32 {
  %m = memref.alloc() : memref<i32, 1>
  memref.store %a, %m[] : memref<i32, 1>
  %any = memref.cast %m : memref<i32, 1> to memref<*xi32, 1>
  %near = memref.memory_space_cast %any : memref<*xi32, 1> to memref<*xi32>
  %rank = call @changes_no_space(%near) : (memref<*xi32>) -> index
  %ranked = memref.cast %near : memref<*xi32> to memref<i32>
  %r = memref.load %ranked[] : memref<i32>
  memref.dealloc %ranked : memref<i32>
  return %r : i32
}
func.func private @changes_no_space(%m: memref<*xi32>) -> index {
  %r = memref.rank %m : memref<*xi32>
  return %r : index
}

// -----

func.func @collapses_unit_dims(%m: memref<2x1x?xi32, strided<[?, ?, ?]>>, %n: memref<?x2x3xi32>) -> (index, index) {
  %flat = memref.collapse_shape %m [[0, 1], [2]] : memref<2x1x?xi32, strided<[?, ?, ?]>> into memref<2x?xi32, strided<[?, ?]>>
  %rows = memref.collapse_shape %n [[0, 1], [2]] : memref<?x2x3xi32> into memref<?x3xi32>
  %0:6 = memref.extract_strided_metadata %flat : memref<2x?xi32, strided<[?, ?]>> -> memref<i32>, index, index, index, index, index
  %1:6 = memref.extract_strided_metadata %rows : memref<?x3xi32> -> memref<i32>, index, index, index, index, index
  return %0#4, %1#4 : index, index
}

// -----

func.func @drops_which_unit_dim(%m: memref<2x3xi32>) -> (index, index) {
  %row = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<2x3xi32> to memref<1xi32, strided<[3]>>
  %column = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<2x3xi32> to memref<1xi32, strided<[1]>>
  %0:4 = memref.extract_strided_metadata %row : memref<1xi32, strided<[3]>> -> memref<i32>, index, index, index
  %1:4 = memref.extract_strided_metadata %column : memref<1xi32, strided<[1]>> -> memref<i32>, index, index, index
  return %0#3, %1#3 : index, index
}

// -----

func.func @approximates(%x: f32, %n: i16, %wide: i64, %y: f64) -> (f32, f32, f32, f32, f32, f32, f64) {
  %0 = math.expm1 %x : f32
  %1 = math.expm1 %x fastmath<afn> : f32
  %2 = math.log1p %x : f32
  %3 = math.log1p %x fastmath<afn> : f32
  %4 = math.fpowi %x, %n : f32, i16
  %5 = math.fpowi %x, %wide : f32, i64
  %6 = math.fpowi %y, %wide : f64, i64
  return %0, %1, %2, %3, %4, %5, %6 : f32, f32, f32, f32, f32, f32, f64
}

// -----

func.func @roots_at_the_ends(%c: i1) -> (complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %tall = complex.constant [1.0 : f32, 0x7F800000 : f32] : complex<f32>
  %z = arith.select %c, %zero, %tall : complex<f32>
  %root = complex.sqrt %z : complex<f32>
  return %root, %z : complex<f32>, complex<f32>
}

// -----

func.func @casts_complex_bits(%z: complex<f32>, %bits: i64) -> (i64, complex<f32>, complex<f32>) {
  %0 = complex.bitcast %z : complex<f32> to i64
  %1 = complex.bitcast %bits : i64 to complex<f32>
  %2 = complex.bitcast %z : complex<f32> to complex<f32>
  return %0, %1, %2 : i64, complex<f32>, complex<f32>
}

// -----

func.func @prints_halves(%x: f16, %y: bf16) {
  vector.print %x : f16
  vector.print %y : bf16
  return
}

// -----

func.func private @pow(%x: f64, %y: f64) -> f64 {
  return %x : f64
}
func.func private @powder() {
  return
}
func.func private @local.pow() {
  return
}
func.func private @strlen() attributes {passthrough = ["cold"]} {
  return
}
func.func private @shelf() {
  return
}
func.func @needs_pow(%x: f64, %n: i64) -> f64 {
  %r = math.fpowi %x, %n : f64, i64
  return %r : f64
}
func.func @getenv() attributes {passthrough = ["cold"]} {
  return
}

// -----

// The definition is there for lowered code to call.
func.func private @declared_for_c(i32) attributes {llvm.emit_c_interface}
func.func private @_mlir_ciface_declared_for_c(%a: i32) {
  return
}

// -----

// PIPELINE: assay-lower-to-llvm{index-bitwidth=8}
// PIPELINE: assay-lower-to-llvm{index-bitwidth=32}
// PIPELINE: assay-lower-to-llvm{index-bitwidth=24}
func.func @has_far_lanes(%v: vector<200xi8>, %m: memref<?xi8>) -> (i8, vector<2xindex>, vector<200xi8>) {
  %c0 = arith.constant 0 : index
  %far = vector.extract %v[150] : i8 from vector<200xi8>
  %lanes = arith.constant dense<[1, 2]> : vector<2xindex>
  %read = vector.transfer_read %m[%c0], %far : memref<?xi8>, vector<200xi8>
  return %far, %lanes, %read : i8, vector<2xindex>, vector<200xi8>
}

// -----

// The C library's own, which is defined ahead of its first use.
llvm.func @abort() {
  llvm.unreachable
}
func.func private @puts(!llvm.ptr)
func.func @asserts(%c: i1) {
  cf.assert %c, "it holds"
  return
}
func.func @defined_for_c() attributes {llvm.emit_c_interface} {
  return
}
func.func private @_mlir_ciface_defined_for_c()

// -----

func.func @copies_open_rows(%a: memref<2x?x1xi32, strided<[?, 1, 1]>>, %b: memref<2x?x1xi32>, %any: memref<*xi32>) {
  memref.copy %a, %b : memref<2x?x1xi32, strided<[?, 1, 1]>> to memref<2x?x1xi32>
  memref.copy %b, %any : memref<2x?x1xi32> to memref<*xi32>
  return
}

// -----

func.func @counts_constants_first(%n: i2) -> memref<2x?x3xi8> {
  %rows = arith.index_castui %n : i2 to index
  %m = memref.alloc(%rows) : memref<2x?x3xi8>
  return %m : memref<2x?x3xi8>
}
func.func @steps_far(%m: memref<2x2xi8, strided<[4294967296, 1]>>, %n: memref<2x2x2xi8, strided<[5, 2, 1]>>, %i: index) -> (i8, i8) {
  %x = memref.load %m[%i, %i] : memref<2x2xi8, strided<[4294967296, 1]>>
  %y = memref.load %n[%i, %i, %i] : memref<2x2x2xi8, strided<[5, 2, 1]>>
  return %x, %y : i8, i8
}

// -----

func.func @divides_by_nothing() -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %r:2 = affine.delinearize_index %c0 into (%c0, %c0) : index, index
  %up = affine.apply affine_map<(i)[s] -> (i ceildiv s)>(%c0)[%c0]
  return %r#0, %r#1, %up : index, index, index
}

// -----

// Only once they are lowered do these touch memory.
func.func @measures_without_effects(%m: memref<*xi8>) -> index attributes {llvm.readnone} {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<*xi8>
  return %n : index
}
func.func private @forgets_rank(%m: memref<3xi8>) -> memref<*xi8> attributes {passthrough = [["memory", "0"], "cold"]} {
  %any = memref.cast %m : memref<3xi8> to memref<*xi8>
  return %any : memref<*xi8>
}
func.func @calls_without_effects(%m: memref<3xi8>) -> index attributes {llvm.readnone} {
  %any = call @forgets_rank(%m) : (memref<3xi8>) -> memref<*xi8>
  %n = call @measures_without_effects(%any) {memory_effects = #llvm.memory_effects<other = none, argMem = none, inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>} : (memref<*xi8>) -> index
  return %n : index
}
