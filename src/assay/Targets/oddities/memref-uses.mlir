// Buffers whose accesses move several elements, or whose maps are at a limit.
// USUALLY: assay-remap-memref{best-effort=true}
// USUALLY: assay-normalize-memrefs
// USUALLY: assay-double-buffer

func.func @moved_in_row(%from: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<1xi32>
  %m = memref.alloca() {assay.remap = affine_map<(i, j) -> (1 - i, j)>} : memref<2x3xi32>
  memref.dma_start %from[%c0], %m[%c0, %c1], %c2, %tag[%c0] : memref<4xi32>, memref<2x3xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  %r = memref.load %m[%c0, %c2] : memref<2x3xi32>
  return %r : i32
}

// -----

func.func @moved_past_row(%from: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<1xi32>
  %m = memref.alloca() {assay.remap = affine_map<(i, j) -> (i * 2, j)>} : memref<2x3xi32>
  memref.dma_start %from[%c0], %m[%c0, %c2], %c2, %tag[%c0] : memref<4xi32>, memref<2x3xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  %r = memref.load %m[%c1, %c0] : memref<2x3xi32>
  return %r : i32
}

// -----

func.func @moved_by_stride(%from: memref<4xi32, 1>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<1xi32>
  %m = memref.alloca() {assay.remap = affine_map<(i, j) -> (i * 2, j)>} : memref<2x2xi32>
  memref.dma_start %from[%c0], %m[%c0, %c0], %c2, %tag[%c0], %c2, %c1 : memref<4xi32, 1>, memref<2x2xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  %r = memref.load %m[%c1, %c0] : memref<2x2xi32>
  return %r : i32
}

// -----

func.func @one_lane(%v: vector<1x1xi32>, %w: vector<1xi32>) -> (i32, i32) {
  %flat = memref.alloca() {assay.remap = affine_map<(i, j) -> (i * 2 + j)>} : memref<2x2xi32>
  %turned = memref.alloca() {assay.remap = affine_map<(i, j) -> (j, i)>} : memref<2x2xi32>
  affine.vector_store %v, %flat[1, 0] : memref<2x2xi32>, vector<1x1xi32>
  affine.vector_store %w, %turned[1, 0] : memref<2x2xi32>, vector<1xi32>
  affine.prefetch %turned[0, 1], read, locality<1>, data : memref<2x2xi32>
  %a = affine.load %flat[1, 0] : memref<2x2xi32>
  %b = affine.load %turned[1, 0] : memref<2x2xi32>
  return %a, %b : i32, i32
}

// -----

func.func @two_rows(%v: vector<2x2xi32>) -> i32 {
  %m = memref.alloca() {assay.remap = affine_map<(i, j) -> (1 - i, j)>} : memref<2x2xi32>
  affine.vector_store %v, %m[0, 0] : memref<2x2xi32>, vector<2x2xi32>
  %r = affine.load %m[1, 0] : memref<2x2xi32>
  return %r : i32
}

// -----

func.func @malformed_requests(%a: i32) -> i32 {
  %x = memref.alloca() {assay.remap = "transpose"} : memref<2xi32>
  %y = memref.alloca() {assay.remap = affine_map<(i)[s] -> (i + s)>} : memref<2xi32>
  affine.store %a, %x[0] : memref<2xi32>
  affine.store %a, %y[1] : memref<2xi32>
  %r = affine.load %y[1] {assay.remap = affine_map<(i) -> (i)>} : memref<2xi32>
  return %r : i32
}

// -----

func.func @overlapping_layout(%a: i32, %b: i32) -> i32 {
  %m = memref.alloca() {assay.remap = affine_map<(i, j) -> (j, i)>} : memref<2x2xi32, strided<[1, 1]>>
  affine.store %a, %m[0, 1] : memref<2x2xi32, strided<[1, 1]>>
  affine.store %b, %m[1, 0] : memref<2x2xi32, strided<[1, 1]>>
  %r = affine.load %m[0, 1] : memref<2x2xi32, strided<[1, 1]>>
  return %r : i32
}

// -----

func.func @vast(%a: i8) {
  %m = memref.alloc() {assay.remap = affine_map<(i, j) -> (i * 4294967296, j * 4294967296)>} : memref<4x4xi8>
  affine.store %a, %m[1, 1] : memref<4x4xi8>
  memref.dealloc %m : memref<4x4xi8>
  return
}

// -----

func.func @narrow_counter(%n: i8, %a: i32) -> i32 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<i32>
  %r = scf.for %i = %zero to %n step %one iter_args(%sum = %a) -> i32 : i8 {
    memref.store %sum, %m[] : memref<i32>
    %read = memref.load %m[] : memref<i32>
    %next = arith.addi %read, %a : i32
    scf.yield %next : i32
  }
  return %r : i32
}

// -----

func.func @layout_from_stranger(%a: i32) -> i32 {
  %m = memref.alloca() : memref<2xi32, affine_map<(i) -> (i * 2)>>
  affine.store %a, %m[1] : memref<2xi32, affine_map<(i) -> (i * 2)>>
  "other.branch"(%m)[^join] : (memref<2xi32, affine_map<(i) -> (i * 2)>>) -> ()
^join(%given: memref<2xi32, affine_map<(i) -> (i * 2)>>):
  %r = affine.load %given[1] : memref<2xi32, affine_map<(i) -> (i * 2)>>
  return %r : i32
}

// -----

func.func private @takes_layout(memref<2xi32, affine_map<(i) -> (i * 2)>>)
func.func @gives_layout(%a: i32) {
  %m = memref.alloca() : memref<2xi32, affine_map<(i) -> (i * 2)>>
  affine.store %a, %m[0] : memref<2xi32, affine_map<(i) -> (i * 2)>>
  affine.store %a, %m[1] : memref<2xi32, affine_map<(i) -> (i * 2)>>
  call @takes_layout(%m) : (memref<2xi32, affine_map<(i) -> (i * 2)>>) -> ()
  return
}

// -----

func.func @copied_by_rows(%from: memref<?x2xi32>, %to: memref<?x2xi32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %from, %c0 : memref<?x2xi32>
  %m = memref.alloc(%n) {assay.remap = affine_map<(i, j) -> (i floordiv 2, i mod 2, j)>} : memref<?x2xi32>
  memref.copy %from, %m : memref<?x2xi32> to memref<?x2xi32>
  memref.copy %m, %to : memref<?x2xi32> to memref<?x2xi32>
  memref.dealloc %m : memref<?x2xi32>
  return
}

// -----

func.func @asks_past_rank(%n: index, %asks: i1) -> index {
  %c5 = arith.constant 5 : index
  %m = memref.alloca(%n) {assay.remap = affine_map<(i, j) -> (j, i)>} : memref<?x2xi32>
  %r = scf.if %asks -> index {
    %size = memref.dim %m, %c5 : memref<?x2xi32>
    scf.yield %size : index
  } else {
    scf.yield %n : index
  }
  return %r : index
}

// -----

func.func @maps_at_limits(%a: i32, %n: index) {
  %overflows = memref.alloca() {assay.remap = affine_map<(i) -> (i * 4611686018427387904)>} : memref<4xi32>
  %overflows_twice = memref.alloca() {assay.remap = affine_map<(i) -> (i * 4611686018427387904 + i mod 2)>} : memref<4xi32>
  %overflows_open = memref.alloca(%n) {assay.remap = affine_map<(i) -> ((i + 4) floordiv 2 * 4611686018427387904, i)>} : memref<?xi32>
  %below_zero = memref.alloca(%n) {assay.remap = affine_map<(i) -> (i - 1)>} : memref<?xi32>
  %falls = memref.alloca(%n) {assay.remap = affine_map<(i) -> (9 - i)>} : memref<?xi32>
  %twice_in_sum = memref.alloca() {assay.remap = affine_map<(i) -> (i - i floordiv 2, i)>} : memref<4xi32>
  %hidden_gap = memref.alloca() {assay.remap = affine_map<(i) -> ((i * 2) mod 4 + 1, i)>} : memref<4xi32>
  %too_many = memref.alloca() {assay.remap = affine_map<(i) -> (i - i floordiv 2, i mod 2)>} : memref<70000xi32>
  %long_remainder = memref.alloca() {assay.remap = affine_map<(i) -> (i floordiv 3, i mod 3)>} : memref<70000xi32>
  return
}

// -----

func.func @moved_in_unknown_rows(%from: memref<4xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<1xi32>
  %open_rows = memref.alloca(%n) {assay.remap = affine_map<(i, j) -> (1 - i, j)>} : memref<2x?xi32>
  %open_count = memref.alloca(%n) {assay.remap = affine_map<(i, j) -> (i * 2 + j)>} : memref<?x2xi32>
  %spread = memref.alloca() {assay.remap = affine_map<(i) -> (i + 1)>} : memref<2xi32, strided<[2]>>
  memref.dma_start %from[%c0], %open_rows[%c0, %c0], %c2, %tag[%c0] : memref<4xi32>, memref<2x?xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  memref.dma_start %from[%c0], %open_count[%c0, %c0], %c2, %tag[%c0] : memref<4xi32>, memref<?x2xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  memref.dma_start %from[%c0], %spread[%c0], %c2, %tag[%c0] : memref<4xi32>, memref<2xi32, strided<[2]>>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  return
}

// -----

func.func @rows_into_one(%v: vector<2x2xi32>) -> i32 {
  %m = memref.alloca() {assay.remap = affine_map<(i, j) -> (i * 2 + j)>} : memref<2x2xi32>
  affine.vector_store %v, %m[0, 0] : memref<2x2xi32>, vector<2x2xi32>
  %r = affine.load %m[1, 0] : memref<2x2xi32>
  return %r : i32
}

// -----

!spread = memref<2xi32, affine_map<(i) -> (i * 2)>>
func.func private @named_in_property(%m: !spread) {
  return
}
func.func @names_in_property() {
  "other.call"() <{callee = @named_in_property}> : () -> ()
  return
}
func.func nested @nested_with_layout(%m: !spread) {
  return
}

// -----

!spread = memref<2xi32, affine_map<(i) -> (i * 2)>>
func.func private @tail_callee(%m: !spread) -> i32 {
  %r = affine.load %m[1] : !spread
  return %r : i32
}
func.func @tail_caller(%m: !spread) -> i32 {
  %r = call @tail_callee(%m) {TailCallKind = #llvm.tailcallkind<musttail>} : (!spread) -> i32
  return %r : i32
}
func.func private @takes_any(%a: i32) -> i32 {
  return %a : i32
}
func.func @tail_caller_of_other(%m: !spread, %a: i32) -> i32 {
  %r = call @takes_any(%a) {TailCallKind = #llvm.tailcallkind<musttail>} : (i32) -> i32
  return %r : i32
}

// -----

// Only the second trip carries the buffer that escapes.
!spread = memref<2xi32, affine_map<(i) -> (i * 2)>>
func.func @carried_for_one_trip(%a: i32) -> i32 {
  %x = memref.alloca() : !spread
  %y = memref.alloca() : !spread
  affine.store %a, %y[1] : !spread
  %same = "assay.identity"(%y) : (!spread) -> !spread
  %last = affine.for %i = 0 to 2 iter_args(%m = %x) -> !spread {
    affine.store %a, %m[1] : !spread
    affine.yield %same : !spread
  }
  %r = affine.load %last[1] : !spread
  return %r : i32
}

// -----

func.func private @named_by_known_op(%m: memref<2xi32, strided<[2]>>) {
  return
}
llvm.func @names_by_known_op() attributes {arg_attrs = [], passthrough = [@named_by_known_op]} {
  llvm.return
}
