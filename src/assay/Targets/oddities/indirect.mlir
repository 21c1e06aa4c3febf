// What the lowering leaves to upstream's patterns, or to a dialect's own.
// USUALLY: assay-lower-to-llvm

func.func @in_threads(%m: memref<2xi32>, %a: i32) {
  omp.parallel {
    %c1 = arith.constant 1 : index
    memref.store %a, %m[%c1] : memref<2xi32>
    omp.terminator
  }
  return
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

// -----

// PIPELINE: assay-lower-to-llvm
// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=outerproduct}
// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=llvmintr}
#product = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
func.func @multiplies_matrices(%a: vector<1x2xi32>, %b: vector<2x2xi32>, %sum: vector<1x2xi32>) -> vector<1x2xi32> {
  %r = vector.contract #product %a, %b, %sum : vector<1x2xi32>, vector<2x2xi32> into vector<1x2xi32>
  return %r : vector<1x2xi32>
}

// -----

// PIPELINE: assay-lower-to-llvm
// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=llvmintr}
#across = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @multiplies_rows(%a: vector<1x2xi32>, %b: vector<2x2xi32>, %sum: vector<1x2xi32>, %v: vector<2xi32>, %x: i32) -> (vector<1x2xi32>, i32) {
  %r = vector.contract #across %a, %b, %sum : vector<1x2xi32>, vector<2x2xi32> into vector<1x2xi32>
  %s = vector.contract #dot %v, %v, %x : vector<2xi32>, vector<2xi32> into i32
  return %r, %s : vector<1x2xi32>, i32
}

// -----

// PIPELINE: assay-lower-to-llvm{vector-transpose-lowering=shuffle1d}
// PIPELINE: assay-lower-to-llvm{vector-transpose-lowering=llvmintr}
func.func @transposes_by_choice(%v: vector<2x2xi32>) -> vector<2x2xi32> {
  %r = vector.transpose %v, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  return %r : vector<2x2xi32>
}

// -----

// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=outerproduct}
// PIPELINE: assay-lower-to-llvm{partial=true}
#columns = {indexing_maps = [affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (j)>], iterator_types = ["parallel", "reduction"]}
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @contracts_what_scales(%v: vector<2xi32>, %m: vector<2x[2]xi32>, %sum: vector<[2]xi32>, %a: i32) -> (vector<[2]xi32>, i32) {
  %r = vector.contract #columns %v, %m, %sum : vector<2xi32>, vector<2x[2]xi32> into vector<[2]xi32>
  %s = vector.contract #dot %sum, %sum, %a : vector<[2]xi32>, vector<[2]xi32> into i32
  return %r, %s : vector<[2]xi32>, i32
}

// -----

func.func @masks_what_scales(%n: index) -> (vector<[2]xi1>, vector<2x[2]xi1>) {
  %row = vector.create_mask %n : vector<[2]xi1>
  %rows = vector.create_mask %n, %n : vector<2x[2]xi1>
  return %row, %rows : vector<[2]xi1>, vector<2x[2]xi1>
}

// -----

func.func @interleaves_what_scales(%v: vector<2x[2]xi32>) -> vector<2x[4]xi32> {
  %r = vector.interleave %v, %v : vector<2x[2]xi32> -> vector<2x[4]xi32>
  return %r : vector<2x[4]xi32>
}

// -----

func.func @takes_parts_that_scale(%v: vector<[4]xi32>, %part: vector<8xi32>) -> (vector<[2]xi32>, vector<[4]xi32>) {
  %half = vector.scalable.extract %v[2] : vector<[2]xi32> from vector<[4]xi32>
  %r = vector.scalable.insert %part, %v[0] : vector<8xi32> into vector<[4]xi32>
  return %half, %r : vector<[2]xi32>, vector<[4]xi32>
}

// -----

func.func @reads_broadcast_rows(%m: memref<?x?xi32>, %a: i32) -> vector<2x[2]xi32> {
  %c0 = arith.constant 0 : index
  %r = vector.transfer_read %m[%c0, %c0], %a {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, 0)>} : memref<?x?xi32>, vector<2x[2]xi32>
  return %r : vector<2x[2]xi32>
}

// -----

func.func @transfers_whole_vectors(%m: memref<2xvector<2xi32>>, %pad: vector<2xi32>) -> vector<2xi32> {
  %c1 = arith.constant 1 : index
  %r = vector.transfer_read %m[%c1], %pad : memref<2xvector<2xi32>>, vector<2xi32>
  vector.transfer_write %pad, %m[%c1] : vector<2xi32>, memref<2xvector<2xi32>>
  return %r : vector<2xi32>
}

// -----

func.func @scans_rows(%v: vector<2x2xi32>, %start: vector<2xi32>) -> (vector<2x2xi32>, vector<2xi32>) {
  %r:2 = vector.scan <add>, %v, %start {inclusive = false, reduction_dim = 0} : vector<2x2xi32>, vector<2xi32>
  return %r#0, %r#1 : vector<2x2xi32>, vector<2xi32>
}

// -----

func.func @rounds_as_told(%x: f32) -> f16 {
  %r = arith.truncf %x downward : f32 to f16
  return %r : f16
}

// -----

func.func @holds_small_floats(%c: i1) -> (f8E4M3FN, i8) {
  %x = arith.constant 1.5 : f8E4M3FN
  %bits = arith.bitcast %x : f8E4M3FN to i8
  return %x, %bits : f8E4M3FN, i8
}

// -----

func.func @parts_of_small_floats(%x: f8E4M3FN) -> f8E4M3FN {
  %z = complex.create %x, %x : complex<f8E4M3FN>
  %r = complex.re %z : complex<f8E4M3FN>
  return %r : f8E4M3FN
}

// -----

func.func @beyond_libm(%x: f128) -> (f128, f128) {
  %0 = math.expm1 %x : f128
  %1 = math.log1p %x : f128
  return %0, %1 : f128, f128
}

// -----

func.func @ends_nowhere(%c: i1) {
  cf.cond_br %c, ^done, ^never
^done:
  return
^never:
  ub.unreachable
}

// -----

func.func @casts_indices() -> vector<2xi64> {
  %v = arith.constant dense<1> : vector<2xindex>
  %r = vector.bitcast %v : vector<2xindex> to vector<2xi64>
  return %r : vector<2xi64>
}

// -----

func.func @prints_what_scales(%v: vector<[2]xi32>) {
  vector.print %v : vector<[2]xi32>
  return
}

// -----

func.func private @sizes_each_thread(memref<*xi32>)
func.func @loops_in_threads(%m: memref<2xi32>, %n: i64, %c: i1) {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %any = memref.cast %m : memref<2xi32> to memref<*xi32>
  omp.taskloop {
    omp.loop_nest (%i) : i64 = (%zero) to (%n) step (%one) {
      %own = memref.cast %m : memref<2xi32> to memref<*xi32>
      scf.if %c {
        func.call @sizes_each_thread(%own) : (memref<*xi32>) -> ()
      }
      omp.yield
    }
  }
  %seven = arith.constant 7 : i32
  affine.store %seven, %m[0] : memref<2xi32>
  call @sizes_each_thread(%any) : (memref<*xi32>) -> ()
  return
}

// -----

func.func @computes_beyond_doubles(%z: complex<f128>) -> f128 {
  %r = complex.angle %z : complex<f128>
  return %r : f128
}

// -----

!p = !ptr.ptr<#ptr.generic_space>
func.func @moves_pointers(%m: memref<2x2x!p>, %on: vector<1x2xi1>, %offsets: vector<1x2xi32>) {
  %c0 = arith.constant 0 : index
  %row = affine.vector_load %m[1, 0] : memref<2x2x!p>, vector<2x!p>
  affine.vector_store %row, %m[0, 0] : memref<2x2x!p>, vector<2x!p>
  %rows = vector.load %m[%c0, %c0] : memref<2x2x!p>, vector<1x2x!p>
  %gathered = vector.gather %m[%c0, %c0][%offsets], %on, %rows : memref<2x2x!p>, vector<1x2xi32>, vector<1x2xi1>, vector<1x2x!p> into vector<1x2x!p>
  vector.store %gathered, %m[%c0, %c0] : memref<2x2x!p>, vector<1x2x!p>
  return
}

// -----

// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=parallelarith}
func.func @multiplies_scaled_rows(%a: vector<1x[2]xi32>, %b: vector<1x[2]xi32>, %sum: vector<[2]xi32>) -> vector<[2]xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (j)>], iterator_types = ["parallel", "reduction"]}
      %a, %b, %sum : vector<1x[2]xi32>, vector<1x[2]xi32> into vector<[2]xi32>
  return %r : vector<[2]xi32>
}
