// What the lowering has a rule for, and no emitter writes.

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

func.func @whole_vectors(%v: vector<3xi32>) -> vector<3xi32> {
  %c1 = arith.constant 1 : index
  %m = memref.alloc() : memref<2xvector<3xi32>>
  vector.store %v, %m[%c1] : memref<2xvector<3xi32>>, vector<3xi32>
  %r = vector.load %m[%c1] : memref<2xvector<3xi32>>, vector<3xi32>
  memref.dealloc %m : memref<2xvector<3xi32>>
  return %r : vector<3xi32>
}

// -----

func.func @masked_read(%m: memref<4xi32>, %on: vector<4xi1>, %else: vector<4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7 : i32
  %r = vector.mask %on, %else { vector.transfer_read %m[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// -----

func.func @masked_least(%v: vector<4xf32>, %on: vector<4xi1>) -> f32 {
  %r = vector.mask %on { vector.reduction <minimumf>, %v fastmath<nnan,ninf> : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %r : f32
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

func.func @reduces_vectors(%v: vector<2xi32>) -> vector<2xi32> {
  %r = affine.for %i = 0 to 2 iter_args(%sum = %v) -> vector<2xi32> {
    %next = arith.addi %sum, %v : vector<2xi32>
    affine.yield %next : vector<2xi32>
  }
  return %r : vector<2xi32>
}

// -----

func.func @in_threads(%m: memref<2xi32>, %a: i32) {
  omp.parallel {
    %c1 = arith.constant 1 : index
    memref.store %a, %m[%c1] : memref<2xi32>
    omp.terminator
  }
  return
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

func.func @scalable_rows(%m: memref<?x?xi32>, %a: i32) -> (vector<[2]xi32>, vector<2x[2]xi32>) {
  %c0 = arith.constant 0 : index
  %one = vector.transfer_read %m[%c0, %c0], %a {in_bounds = [true], permutation_map = affine_map<(i, j) -> (0)>} : memref<?x?xi32>, vector<[2]xi32>
  %rows = vector.transfer_read %m[%c0, %c0], %a : memref<?x?xi32>, vector<2x[2]xi32>
  return %one, %rows : vector<[2]xi32>, vector<2x[2]xi32>
}

// -----

func.func @scalable_casts(%v: vector<2x[2]xi32>, %x: vector<[2]xf32>) -> (vector<[4]xi32>, vector<[2]xf32>) {
  %flat = vector.shape_cast %v : vector<2x[2]xi32> to vector<[4]xi32>
  %root = math.cbrt %x : vector<[2]xf32>
  return %flat, %root : vector<[4]xi32>, vector<[2]xf32>
}
