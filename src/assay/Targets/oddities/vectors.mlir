// Vector ops that have a rule, in forms that no emitter writes.
// USUALLY: assay-lower-to-llvm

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

func.func @reduces_vectors(%v: vector<2xi32>) -> vector<2xi32> {
  %r = affine.for %i = 0 to 2 iter_args(%sum = %v) -> vector<2xi32> {
    %next = arith.addi %sum, %v : vector<2xi32>
    affine.yield %next : vector<2xi32>
  }
  return %r : vector<2xi32>
}

// -----

// PIPELINE: assay-lower-to-llvm
// PIPELINE: assay-lower-to-llvm{use-vector-alignment=true}
func.func @promises_of_rows(%on: vector<4xi1>, %v: vector<2x4xi32>) -> (vector<2x4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() {alignment = 32} : memref<2x4xi32>
  vector.store %v, %m[%c0, %c0] {alignment = 32, nontemporal = true} : memref<2x4xi32>, vector<2x4xi32>
  %rows = vector.load %m[%c0, %c0] {nontemporal = true} : memref<2x4xi32>, vector<2x4xi32>
  %row = vector.extract %rows[0] : vector<4xi32> from vector<2x4xi32>
  %r = vector.maskedload %m[%c0, %c0], %on, %row {alignment = 8} : memref<2x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  return %rows, %r : vector<2x4xi32>, vector<4xi32>
}

// -----

func.func @gathers_from_rows(%m: memref<2x2xi32>, %s: memref<2xi32, strided<[2]>>, %on: vector<2xi1>, %else: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %offsets = arith.constant dense<[1, 0]> : vector<2xi32>
  %0 = vector.gather %m[%c0, %c0][%offsets], %on, %else : memref<2x2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %1 = vector.gather %s[%c0][%offsets], %on, %else : memref<2xi32, strided<[2]>>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %0, %1 : vector<2xi32>, vector<2xi32>
}

// -----

func.func @packs_along_stride(%m: memref<2xi32, strided<[2]>>, %on: vector<2xi1>, %v: vector<2xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.expandload %m[%c0], %on, %v : memref<2xi32, strided<[2]>>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  vector.compressstore %m[%c0], %on, %v : memref<2xi32, strided<[2]>>, vector<2xi1>, vector<2xi32>
  return %r : vector<2xi32>
}

// -----

func.func @transfers_turned(%m: memref<2x2xi32>, %v: vector<2x2xi32>, %a: i32) -> (vector<2x2xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  vector.transfer_write %v, %m[%c0, %c0] {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x2xi32>, memref<2x2xi32>
  %r = vector.transfer_read %m[%c0, %c0], %a {in_bounds = [true, true]} : memref<2x2xi32>, vector<2x2xi32>
  %row = vector.transfer_read %m[%c0, %c0], %a {in_bounds = [true]} : memref<2x2xi32>, vector<2xi32>
  vector.transfer_write %row, %m[%c0, %c0] {in_bounds = [true]} : vector<2xi32>, memref<2x2xi32>
  return %r, %row : vector<2x2xi32>, vector<2xi32>
}

// -----

func.func @overhangs(%fixed: memref<1x?xi32>, %open: memref<2x?xi32>, %on: vector<2xi1>, %a: i32) -> (vector<2x2xi32>, vector<2x2xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %fixed[%c0, %c0], %a : memref<1x?xi32>, vector<2x2xi32>
  %1 = vector.transfer_read %open[%c0, %c0], %a : memref<2x?xi32>, vector<2x2xi32>
  %2 = vector.transfer_read %open[%c0, %c0], %a, %on : memref<2x?xi32>, vector<2xi32>
  return %0, %1, %2 : vector<2x2xi32>, vector<2x2xi32>, vector<2xi32>
}

// -----

func.func @moves_no_lane(%v: vector<2xi32>, %rows: vector<2x2xi32>, %a: i32) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, i32, vector<2x2xi32>, vector<3xi32>) {
  %0 = vector.shuffle %v, %v [0, -1] : vector<2xi32>, vector<2xi32>
  %1 = vector.shuffle %v, %v [-1, -1] : vector<2xi32>, vector<2xi32>
  %2 = vector.shuffle %v, %v [1, -1] : vector<2xi32>, vector<2xi32>
  %3 = vector.insert %a, %v[-1] : i32 into vector<2xi32>
  %4 = vector.extract %rows[-1, 0] : i32 from vector<2x2xi32>
  %c5 = arith.constant 5 : index
  %5 = vector.insert %v, %rows[%c5] : vector<2xi32> into vector<2x2xi32>
  %one = vector.broadcast %a : i32 to vector<1xi32>
  %6 = vector.shuffle %v, %one [0, 2, 1] : vector<2xi32>, vector<1xi32>
  return %0, %1, %2, %3, %4, %5, %6 : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, i32, vector<2x2xi32>, vector<3xi32>
}

// -----

func.func @lanes_of_one(%v: vector<2xi32>, %a: i32) -> (vector<i32>, i32, vector<3xi32>, vector<4xi1>) {
  %sole = arith.constant dense<7> : vector<i32>
  %0 = vector.insert %a, %sole[] : i32 into vector<i32>
  %1 = vector.extract %sole[] : i32 from vector<i32>
  %wide = arith.constant dense<0> : vector<3xi32>
  %part = vector.broadcast %a : i32 to vector<1xi32>
  %2 = vector.insert_strided_slice %part, %wide {offsets = [1], strides = [1]} : vector<1xi32> into vector<3xi32>
  %3 = vector.constant_mask [3] : vector<4xi1>
  return %0, %1, %2, %3 : vector<i32>, i32, vector<3xi32>, vector<4xi1>
}

// -----

func.func @casts_lanes(%v: vector<2xi24>, %w: vector<2xi32>) -> (vector<3xi16>, vector<4xi16>, vector<1xi64>) {
  %0 = vector.bitcast %v : vector<2xi24> to vector<3xi16>
  %1 = vector.bitcast %w : vector<2xi32> to vector<4xi16>
  %2 = vector.bitcast %w : vector<2xi32> to vector<1xi64>
  return %0, %1, %2 : vector<3xi16>, vector<4xi16>, vector<1xi64>
}

// -----

#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
#most = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxsi>}
#most_of_floats = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maximumf>}
func.func @contracts_by_rule(%half: vector<2xf16>, %x: vector<2xf32>, %sum: f32, %v: vector<2xi32>, %on: vector<2xi1>, %a: i32) -> (f32, f32, i32, i32) {
  %0 = vector.contract #dot %half, %half, %sum : vector<2xf16>, vector<2xf16> into f32
  %1 = vector.contract #most_of_floats %x, %x, %sum : vector<2xf32>, vector<2xf32> into f32
  %2 = vector.contract #most %v, %v, %a : vector<2xi32>, vector<2xi32> into i32
  %3 = vector.mask %on { vector.contract #dot %v, %v, %a : vector<2xi32>, vector<2xi32> into i32 } : vector<2xi1> -> i32
  return %0, %1, %2, %3 : f32, f32, i32, i32
}

// -----

func.func @multiplies_lanes(%v: vector<2xf32>) -> f32 {
  %r = vector.reduction <mul>, %v : vector<2xf32> into f32
  return %r : f32
}

// -----

func.func @casts_rows(%m: memref<2x4xi32>, %n: memref<3xi32>) -> (vector<2x4xi32>, vector<3xi32>) {
  %rows = vector.type_cast %m : memref<2x4xi32> to memref<vector<2x4xi32>>
  %row = vector.type_cast %n : memref<3xi32> to memref<vector<3xi32>>
  %0 = memref.load %rows[] : memref<vector<2x4xi32>>
  %1 = memref.load %row[] : memref<vector<3xi32>>
  return %0, %1 : vector<2x4xi32>, vector<3xi32>
}
func.func @casts_vectors(%m: memref<2xvector<3xi32>>) {
  %whole = vector.type_cast %m : memref<2xvector<3xi32>> to memref<vector<2x3xi32>>
  return
}

// -----

func.func @scales_by_rule(%v: vector<[2]xi32>, %rows: vector<2x1x[2]xi32>) -> (i32, vector<1x2x[2]xi32>) {
  %c3 = arith.constant 3 : index
  %far = vector.extract %v[%c3] : i32 from vector<[2]xi32>
  %turned = vector.transpose %rows, [1, 0, 2] : vector<2x1x[2]xi32> to vector<1x2x[2]xi32>
  return %far, %turned : i32, vector<1x2x[2]xi32>
}

// -----

func.func @extracts_one_lane(%v: vector<2xi32>) -> vector<1xi32> {
  %r = vector.extract %v[1] : vector<1xi32> from vector<2xi32>
  return %r : vector<1xi32>
}

// -----

// Only the second operand has the first reduced dimension.
#one_sided = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i)>]
func.func @reduces_one_side(%a: vector<1x1xi32>, %b: vector<2x1xi32>, %start: vector<1xi32>) -> (vector<1xi32>, vector<1xi32>) {
  %most = vector.contract {indexing_maps = #one_sided, iterator_types = ["parallel", "reduction", "reduction"], kind = #vector.kind<maxsi>}
      %a, %b, %start : vector<1x1xi32>, vector<2x1xi32> into vector<1xi32>
  %sum = vector.contract {indexing_maps = #one_sided, iterator_types = ["parallel", "reduction", "reduction"]}
      %a, %b, %start : vector<1x1xi32>, vector<2x1xi32> into vector<1xi32>
  return %most, %sum : vector<1xi32>, vector<1xi32>
}
