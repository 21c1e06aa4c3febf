// Buffers at the limits of what is known about them.
// USUALLY: assay-double-buffer

// PIPELINE: assay-normalize-memrefs
!spread = memref<2xi32, strided<[2]>>
func.func private @named_by_its_call(%m: !spread) {
  return
}
func.func @names_its_callee(%m: !spread) {
  call @named_by_its_call(%m) {other.retry = @named_by_its_call} : (!spread) -> ()
  return
}

// -----

// A stride applies to the lower memory space, whichever way a transfer goes.
// PIPELINE: assay-remap-memref{best-effort=true}
func.func @moved_out_by_stride(%tag: memref<1xi32>, %slow: memref<8xi32>, %fast: memref<8xi32, 1>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %dense = memref.alloc() {assay.remap = affine_map<(i, j) -> (1 - i, j)>} : memref<2x2xi32, 1>
  memref.dma_start %dense[%c0, %c0], %slow[%c0], %c2, %tag[%c0], %c2, %c1 : memref<2x2xi32, 1>, memref<8xi32>, memref<1xi32>
  %gaps = memref.alloc() {assay.remap = affine_map<(i, j) -> (1 - i, j)>} : memref<2x2xi32>
  memref.dma_start %gaps[%c0, %c0], %fast[%c0], %c2, %tag[%c0], %c2, %c1 : memref<2x2xi32>, memref<8xi32, 1>, memref<1xi32>
  %turned = memref.alloc() {assay.remap = affine_map<(i, j) -> (j, i)>} : memref<2x2xi32>
  memref.dma_start %turned[%c0, %c0], %fast[%c0], %c2, %tag[%c0] : memref<2x2xi32>, memref<8xi32, 1>, memref<1xi32>
  return
}

// -----

func.func @filled_in_parallel(%x: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %a = memref.alloc() : memref<2x2xi8>
  scf.for %t = %c0 to %c2 step %c1 {
    scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c2) step (%c1, %c1) {
      memref.store %x, %a[%i, %j] : memref<2x2xi8>
    }
    %0 = memref.load %a[%t, %t] : memref<2x2xi8>
  }
  return
}

// -----

// The reads stay within what is written only by the bounds of their own loop.
func.func @read_within_bounds(%x: i8) {
  %within = memref.alloc() : memref<8xi8>
  %beyond = memref.alloc() : memref<8xi8>
  affine.for %t = 0 to 2 {
    affine.for %i = 0 to 4 {
      affine.store %x, %within[%i] : memref<8xi8>
      affine.store %x, %beyond[%i] : memref<8xi8>
    }
    affine.for %i = 0 to 3 {
      affine.for %j = 0 to 6 {
        %0 = affine.load %within[%i] : memref<8xi8>
        %1 = affine.load %beyond[%j] : memref<8xi8>
      }
    }
    affine.for %j = 0 to 6 {
      affine.for %i = 0 to 3 {
        %0 = affine.load %within[%i] : memref<8xi8>
      }
    }
  }
  return
}

// -----

// The runs of these writes come in no order.
func.func @filled_out_of_order(%x: i8) {
  %woven = memref.alloc() : memref<16xi8>
  %backwards = memref.alloc() : memref<8xi8>
  affine.for %t = 0 to 2 {
    affine.for %i = 0 to 2 {
      affine.for %j = 0 to 3 {
        affine.store %x, %woven[%i * 3 + %j * 2] : memref<16xi8>
      }
    }
    affine.for %i = 0 to 8 {
      affine.store %x, %backwards[7 - (%i floordiv 2) * 2] : memref<8xi8>
    }
    affine.for %i = 2 to 6 {
      %0 = affine.load %woven[%i] : memref<16xi8>
    }
    %1 = affine.load %backwards[1] : memref<8xi8>
    %2 = affine.load %backwards[5] : memref<8xi8>
  }
  return
}

// -----

// The rows of the nest join only if the shortest step is taken first.
func.func @filled_by_many_short_rows(%x: i8) {
  %a = memref.alloc() : memref<20000x2xi8>
  affine.for %t = 0 to 0 {
    affine.for %i = 0 to 20000 {
      affine.for %j = 0 to 2 {
        affine.store %x, %a[%i, %j] : memref<20000x2xi8>
      }
    }
    %0 = affine.load %a[7, 1] : memref<20000x2xi8>
  }
  return
}

// -----

func.func @filled_at_unknown_place(%x: i8, %k: index, %n: index) {
  %a = memref.alloc() : memref<2x2xi8>
  %open = memref.alloc(%n) : memref<?xi8>
  affine.for %t = 0 to 2 {
    affine.for %i = 0 to 2 {
      affine.store %x, %a[symbol(%k), %i] : memref<2x2xi8>
      affine.store %x, %open[%i] : memref<?xi8>
    }
    %0 = affine.load %a[0, 0] : memref<2x2xi8>
    %1 = affine.load %open[0] : memref<?xi8>
  }
  return
}
