// Functions that the direct rules lower without upstream's patterns.

func.func @rows(%a: vector<2x3x2xi32>, %b: vector<2x3x2xi32>, %c: i1) -> (vector<2x3x2xi32>, vector<2x3x2xi1>) {
  %low, %high = arith.mulsi_extended %a, %b : vector<2x3x2xi32>
  %sum, %carry = arith.addui_extended %low, %high : vector<2x3x2xi32>, vector<2x3x2xi1>
  %r = arith.select %c, %sum, %a : vector<2x3x2xi32>
  return %r, %carry : vector<2x3x2xi32>, vector<2x3x2xi1>
}

func.func @moves(%a: vector<3x4xi16>, %b: vector<2x4xi16>) -> (vector<2x2x5xi16>, vector<3x4xi16>, vector<2x3x2xi16>) {
  %s = vector.shuffle %a, %b [4, 0, 2, 3, 0] : vector<3x4xi16>, vector<2x4xi16>
  %t = vector.transpose %s, [1, 0] : vector<5x4xi16> to vector<4x5xi16>
  %c = vector.shape_cast %t : vector<4x5xi16> to vector<2x2x5xi16>
  %e = vector.extract_strided_slice %t {offsets = [1, 2], sizes = [2, 3], strides = [1, 1]} : vector<4x5xi16> to vector<2x3xi16>
  %i = vector.insert_strided_slice %e, %a {offsets = [1, 1], strides = [1, 1]} : vector<2x3xi16> into vector<3x4xi16>
  %even, %odd = vector.deinterleave %i : vector<3x4xi16> -> vector<3x2xi16>
  %w = vector.broadcast %odd : vector<3x2xi16> to vector<2x3x2xi16>
  %back = vector.interleave %odd, %even : vector<3x2xi16> -> vector<3x4xi16>
  return %c, %back, %w : vector<2x2x5xi16>, vector<3x4xi16>, vector<2x3x2xi16>
}

func.func @open_positions(%a: vector<2x2x3xi8>, %n: index, %x: i8) -> (vector<2x2x3xi8>, vector<2x3xi1>) {
  %one = arith.constant 1 : index
  %i = arith.andi %n, %one : index
  %row = vector.extract %a[%i, 1] : vector<3xi8> from vector<2x2x3xi8>
  %b = vector.insert %row, %a[0, %i] : vector<3xi8> into vector<2x2x3xi8>
  %c = vector.insert %x, %b[%i, 0, %i] : i8 into vector<2x2x3xi8>
  %mask = vector.create_mask %i, %n : vector<2x3xi1>
  return %c, %mask : vector<2x2x3xi8>, vector<2x3xi1>
}

func.func @reductions(%a: vector<2x3x4xi32>, %u: vector<2x3xi32>, %v: vector<3x4xi32>, %w: vector<3xi32>, %x: vector<4xi32>) -> (vector<2x3xi32>, vector<3x4xi32>, i32) {
  %last = vector.multi_reduction <maxsi>, %a, %u [2] : vector<2x3x4xi32> to vector<2x3xi32>
  %first = vector.multi_reduction <add>, %a, %v [0] : vector<2x3x4xi32> to vector<3x4xi32>
  %outer = vector.outerproduct %w, %x, %first {kind = #vector.kind<xor>} : vector<3xi32>, vector<4xi32>
  %least = vector.reduction <minui>, %x : vector<4xi32> into i32
  return %last, %outer, %least : vector<2x3xi32>, vector<3x4xi32>, i32
}

func.func @overhang(%m: memref<?x?xi32>, %pad: i32, %n: index) -> vector<3x2x4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = vector.transfer_read %m[%c1, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>, in_bounds = [false, true, false]} : memref<?x?xi32>, vector<3x2x4xi32>
  %block = vector.extract %r[1] : vector<2x4xi32> from vector<3x2x4xi32>
  %mask = vector.create_mask %c1, %n : vector<2x4xi1>
  vector.mask %mask { vector.transfer_write %block, %m[%c0, %c1] : vector<2x4xi32>, memref<?x?xi32> } : vector<2x4xi1>
  return %r : vector<3x2x4xi32>
}

// LLVM packs the lanes of these, and a memref does not.
func.func @packed_lanes(%m: memref<4xi1>, %n: memref<4xi24>) -> vector<3xi1> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %bits = vector.load %m[%c1] : memref<4xi1>, vector<3xi1>
  %wide = vector.load %n[%c1] : memref<4xi24>, vector<3xi24>
  vector.compressstore %n[%c0], %bits, %wide : memref<4xi24>, vector<3xi1>, vector<3xi24>
  return %bits : vector<3xi1>
}

func.func @scattered(%m: memref<2x8xf32>, %mask: vector<2x2xi1>, %rest: vector<2x2xf32>) -> vector<2x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %at = arith.constant dense<[[3, -1], [0, 5]]> : vector<2x2xi8>
  %r = vector.gather %m[%c1, %c1][%at], %mask, %rest : memref<2x8xf32>, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  vector.scatter %m[%c0, %c1][%at], %mask, %r : memref<2x8xf32>, vector<2x2xi8>, vector<2x2xi1>, vector<2x2xf32>
  return %r : vector<2x2xf32>
}

func.func @prints(%a: vector<2x2xi1>, %b: vector<f32>, %c: i8) {
  vector.print %a : vector<2x2xi1>
  vector.print %b : vector<f32> punctuation <comma>
  vector.print %c : i8
  return
}

func.func @functions(%x: vector<2xf32>, %base: vector<2xi8>, %n: index) -> (vector<2xf32>, vector<2xi8>, f64, index) {
  %tiny = arith.constant 1.0e-20 : f64
  %exponents = arith.constant dense<[5, 2]> : vector<2xi8>
  %three = index.constant 3
  %e = math.erf %x : vector<2xf32>
  %p = math.ipowi %base, %exponents : vector<2xi8>
  %l = math.log1p %tiny : f64
  %q = index.floordivs %n, %three
  return %e, %p, %l, %q : vector<2xf32>, vector<2xi8>, f64, index
}

func.func @complex(%a: i8, %b: i8) -> (complex<f64>, f64) {
  %re = arith.sitofp %a : i8 to f64
  %im = arith.sitofp %b : i8 to f64
  %z = complex.create %re, %im : complex<f64>
  %steep = complex.constant [1.0, -4.0] : complex<f64>
  %q = complex.div %z, %steep : complex<f64>
  %size = complex.abs %z : complex<f64>
  return %q, %size : complex<f64>, f64
}

func.func @nest(%m: memref<4x3xi32>, %n: index) -> (i32, index) {
  %three = arith.constant 3 : index
  %low = arith.andi %n, %three : index
  %r = affine.parallel (%i, %j) = (symbol(%low), 0) to (4, 3) step (1, 2) reduce ("muli") -> i32 {
    %x = affine.load %m[%i, %j] : memref<4x3xi32>
    affine.yield %x : i32
  }
  %q = affine.apply affine_map<()[n, d] -> (n floordiv (d + 1))>()[%n, %low]
  return %r, %q : i32, index
}

// Two halves of one buffer are distinct, and a hint that is false but unused is harmless.
func.func @hints(%m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %unused = memref.assume_alignment %m, 4096 : memref<4xi32>
  %aligned = memref.assume_alignment %m, 4 : memref<4xi32>
  %front = memref.subview %aligned[0] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1]>>
  %back = memref.subview %m[2] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: 2>>
  %a, %b = memref.distinct_objects %front, %back : memref<2xi32, strided<[1]>>, memref<2xi32, strided<[1], offset: 2>>
  %x = memref.load %a[%c0] : memref<2xi32, strided<[1]>>
  memref.store %x, %b[%c0] : memref<2xi32, strided<[1], offset: 2>>
  return %x : i32
}

// Upstream's patterns give the lanes that are off a say in each of these.
func.func @masked(%a: vector<2x3xi8>, %b: vector<3x2xi8>, %c: vector<2x2xi32>, %mask: vector<2x2x3xi1>, %some: vector<2x3xi1>, %least: vector<3xi8>) -> (vector<2x2xi32>, vector<3xi8>, vector<2x3xi8>) {
  %product = vector.mask %mask {
    vector.contract {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>}
      %a, %b, %c : vector<2x3xi8>, vector<3x2xi8> into vector<2x2xi32>
  } : vector<2x2x3xi1> -> vector<2x2xi32>
  %columns = vector.mask %some { vector.multi_reduction <minsi>, %a, %least [0] : vector<2x3xi8> to vector<3xi8> } : vector<2x3xi1> -> vector<3xi8>
  %all = vector.constant_mask [2, 3] : vector<2x3xi1>
  %same = vector.mask %all, %a { vector.yield %a : vector<2x3xi8> } : vector<2x3xi1> -> vector<2x3xi8>
  return %product, %columns, %same : vector<2x2xi32>, vector<3xi8>, vector<2x3xi8>
}

// The steps to these overflow, and the results do not.
func.func @finite(%n: i8) -> (complex<f32>, complex<f32>, complex<f64>) {
  %z = complex.constant [60.0 : f32, 1.0 : f32] : complex<f32>
  %t = complex.tanh %z fastmath<fast> : complex<f32>
  %e = complex.exp %z fastmath<nnan, ninf> : complex<f32>
  %w = complex.constant [1.5, -0.5] : complex<f64>
  %exponent = arith.constant -3 : i128
  %p = complex.powi %w, %exponent : complex<f64>, i128
  return %t, %e, %p : complex<f32>, complex<f32>, complex<f64>
}

func.func @cast(%m: memref<4xf32>) -> vector<4xf32> {
  %whole = vector.type_cast %m : memref<4xf32> to memref<vector<4xf32>>
  %v = memref.load %whole[] : memref<vector<4xf32>>
  return %v : vector<4xf32>
}

func.func @product(%a: vector<2x3xi32>, %b: vector<3x4xi32>, %c: vector<2x4xi32>) -> vector<2x4xi32> {
  %r = vector.contract {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]}
    %a, %b, %c : vector<2x3xi32>, vector<3x4xi32> into vector<2x4xi32>
  return %r : vector<2x4xi32>
}

func.func @scalable(%m: memref<?xi32>, %pad: i32, %one: vector<1xi32>) -> vector<[2]xi32> {
  %c0 = arith.constant 0 : index
  %all = arith.constant dense<true> : vector<[2]xi1>
  %v = vector.mask %all { vector.transfer_read %m[%c0], %pad : memref<?xi32>, vector<[2]xi32> } : vector<[2]xi1> -> vector<[2]xi32>
  %w = vector.broadcast %one : vector<1xi32> to vector<[2]xi32>
  %r = vector.multi_reduction <add>, %v, %w [] : vector<[2]xi32> to vector<[2]xi32>
  %sum = arith.addi %r, %w : vector<[2]xi32>
  return %sum : vector<[2]xi32>
}
