// Loops that rewrite a buffer, or only seem to. The first trip fills it, so that
// the others show what is carried.
// USUALLY: assay-double-buffer

!t = memref<4xindex>
func.func @filled_to_named_bound(%first: !t) -> index {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = %c0 to %c3 { affine.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_to_computed_bound(%first: !t) -> index {
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to affine_map<()[s] -> (s - 1)>()[%c3] { affine.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_to_least_bound(%first: !t) -> index {
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to min affine_map<()[s] -> (s, 2)>()[%c3] { affine.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_to_second_operand(%first: !t) -> index {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to affine_map<()[s, u] -> (u)>()[%c3, %c2] { affine.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_from_unknown(%first: !t, %flag: i1) -> index {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %some = arith.select %flag, %c4, %c1 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.for %i = %some to %c4 step %c1 { memref.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_by_unknown_step(%first: !t, %flag: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %some = arith.select %flag, %c4, %c1 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.for %i = %c0 to %c4 step %some { memref.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_by_half_known_nest(%first: !t, %flag: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %some = arith.select %flag, %c4, %c1 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.parallel (%i, %j) = (%c0, %some) to (%c4, %c2) step (%c1, %c1) { memref.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_by_no_trip(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to 0 { affine.store %t, %a[2] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_from_below_zero(%first: !t) -> index {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %huge = arith.constant -1 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.for unsigned %i = %huge to %c4 step %c1 { memref.store %t, %a[%c2] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_by_one_long_step(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 2 to 3 step 8 { affine.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<8xindex>
func.func @filled_in_turned_order(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to 2 {
      affine.for %j = 0 to 3 { affine.store %t, %a[%i * 3 + %j] : !t }
    }
    %x = affine.load %a[5] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_by_sum_with_half(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to 2 {
      affine.for %j = 0 to 3 { affine.store %t, %a[%i + (%j + 1) floordiv 2] : !t }
    }
    %x = affine.load %a[3] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<2x2xindex>
func.func @filled_on_the_diagonal(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to 2 {
      affine.for %j = 0 to 2 { affine.store %t, %a[%i, %i] : !t }
    }
    %x = affine.load %a[0, 1] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_from_one(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 1 to 4 { affine.store %t, %a[%i] : !t }
    %x = affine.load %a[0] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_inside_no_trip(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %j = 0 to 0 {
      affine.for %i = 0 to 4 { affine.store %t, %a[%i] : !t }
    }
    %x = affine.load %a[0] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<8xindex>
func.func @filled_at_unknown_offset(%first: !t, %flag: i1) -> index {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %some = arith.select %flag, %c4, %c1 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to 2 { affine.store %t, %a[%i + symbol(%some)] : !t }
    affine.for %i = 0 to 2 { affine.store %t, %a[%i mod 2 + symbol(%some)] : !t }
    %x = affine.load %a[1] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_past_the_end(%first: !t, %flag: i1) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.if %flag {
      affine.for %i = 0 to 9 { affine.store %t, %a[%i] : !t }
      %y = affine.load %a[1] : !t
    }
    affine.store %t, %a[0] : !t
    %x = affine.load %a[0] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_before_the_start(%first: !t, %flag: i1) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.if %flag {
      affine.for %i = 0 to 3 { affine.store %t, %a[1 - %i] : !t }
      %y = affine.load %a[1] : !t
    }
    affine.store %t, %a[0] : !t
    %x = affine.load %a[0] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_too_far_on(%first: !t, %flag: i1) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.if %flag {
      affine.for %i = 0 to 3 { affine.store %t, %a[%i + 2] : !t }
      %y = affine.load %a[3] : !t
    }
    affine.store %t, %a[0] : !t
    %x = affine.load %a[0] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<8xindex>
func.func @named_in_both_arms(%first: !t, %flag: i1) -> index {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %some = arith.select %flag, %c4, %c1 : index
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.if %flag {
      memref.store %t, %a[%some] : !t
    } else {
      memref.store %sum, %a[%some] : !t
    }
    %x = memref.load %a[%some] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<8xindex>
func.func @named_in_one_arm(%first: !t, %flag: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %some = arith.select %flag, %c4, %c1 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.if %flag {
      memref.store %t, %a[%some] : !t
    } else {
      memref.store %sum, %a[%c0] : !t
    }
    %x = memref.load %a[%some] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<2x4xindex>
func.func @filled_by_rows_of_lanes(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    %v = vector.broadcast %t : index to vector<2x2xindex>
    affine.vector_store %v, %a[0, 0] : !t, vector<2x2xindex>
    %x = affine.load %a[0, 3] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<2x4xindex>
func.func @read_by_rows_of_lanes(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to 4 { affine.store %t, %a[0, %i] : !t }
    %v = affine.vector_load %a[0, 0] : !t, vector<2x2xindex>
    %x = vector.extract %v[1, 1] : index from vector<2x2xindex>
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<2x4xindex>
func.func @read_in_half_of_a_row(%first: !t) -> index {
  %zero = arith.constant 0 : index
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %zero) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to 2 {
      affine.for %j = 0 to 2 { affine.store %t, %a[%i, %j] : !t }
    }
    %x = affine.for %i = 0 to 2 iter_args(%last = %t) -> index {
      %y = affine.load %a[%i, 1] : !t
      affine.yield %y : index
    }
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @filled_to_size_of_argument(%first: !t) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %first, %c0 : !t
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    scf.for %i = %c0 to %size step %c1 { memref.store %t, %a[%i] : !t }
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<?xindex>
func.func @of_unknown_size(%first: !t) -> index {
  %c0 = arith.constant 0 : index
  %size = memref.dim %first, %c0 : !t
  %a = memref.alloc(%size) : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.store %t, %a[1] : !t
    %x = affine.load %a[0] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<?xindex>
func.func @of_unknown_size_filled(%first: !t) -> index {
  %c0 = arith.constant 0 : index
  %size = memref.dim %first, %c0 : !t
  %a = memref.alloc(%size) : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    affine.for %i = 0 to %size { affine.store %t, %a[%i] : !t }
    %x = affine.load %a[0] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @moved_by_unknown_count(%first: !t, %flag: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %some = arith.select %flag, %c4, %c1 : index
  %tag = memref.alloca() : memref<1xi32>
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    memref.dma_start %first[%c0], %a[%c0], %some, %tag[%c0] : !t, !t, memref<1xi32>
    memref.dma_wait %tag[%c0], %some : memref<1xi32>
    %y = memref.load %a[%c0] : !t
    memref.store %t, %a[%c3] : !t
    %x = affine.load %a[2] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

!t = memref<4xindex>
func.func @moved_in_with_gaps(%first: !t) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<1xi32>
  %a = memref.alloc() : !t
  %r = affine.for %t = 1 to 4 iter_args(%sum = %c0) -> index {
    affine.if affine_set<(t) : (t == 1)>(%t) { memref.copy %first, %a : !t to !t }
    memref.dma_start %first[%c0], %a[%c0], %c2, %tag[%c0], %c2, %c1 : !t, !t, memref<1xi32>
    memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
    %x = affine.load %a[1] : !t
    %next = arith.addi %sum, %x : index
    affine.yield %next : index
  }
  memref.dealloc %a : !t
  return %r : index
}

// -----

func.func @only_copied_in(%from: memref<2xi32>) {
  %a = memref.alloca() : memref<2xi32>
  affine.for %t = 0 to 2 {
    memref.copy %from, %a : memref<2xi32> to memref<2xi32>
  }
  return
}
func.func @copied_in_and_out(%from: memref<2xi32>, %to: memref<2xi32>) {
  %a = memref.alloca() : memref<2xi32>
  affine.for %t = 0 to 2 {
    memref.copy %from, %a : memref<2xi32> to memref<2xi32>
    memref.copy %a, %to : memref<2xi32> to memref<2xi32>
  }
  return
}

// -----

func.func @used_by_two_loops(%x: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  %r = affine.for %t = 0 to 2 iter_args(%sum = %x) -> i32 {
    affine.store %sum, %a[] : memref<i32>
    %y = affine.load %a[] : memref<i32>
    affine.yield %y : i32
  }
  %s = affine.for %t = 0 to 2 iter_args(%sum = %r) -> i32 {
    affine.store %sum, %a[] : memref<i32>
    %y = affine.load %a[] : memref<i32>
    affine.yield %y : i32
  }
  return %s : i32
}

// -----

func.func @moved_across_rows(%from: memref<4xi32>, %n: index, %to: memref<i32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %tag = memref.alloca() : memref<1xi32>
  %a = memref.alloca(%n) : memref<2x?xi32>
  affine.for %t = 0 to 2 {
    memref.dma_start %from[%c0], %a[%c0, %c0], %c4, %tag[%c0] : memref<4xi32>, memref<2x?xi32>, memref<1xi32>
    memref.dma_wait %tag[%c0], %c4 : memref<1xi32>
    %x = memref.load %a[%c0, %c0] : memref<2x?xi32>
    memref.store %x, %to[] : memref<i32>
  }
  return
}

// -----

// Each has more runs, or more elements, than are followed.
func.func @too_many_runs(%x: i8, %runs: i1) {
  %apart = memref.alloc() : memref<40000xi8>
  %divided = memref.alloc() : memref<40000xi8>
  %vast = memref.alloc() : memref<72057594037927936xi8>
  affine.for %t = 0 to 0 {
    affine.for %i = 0 to 20000 {
      affine.store %x, %apart[%i * 2] : memref<40000xi8>
      affine.store %x, %divided[%i floordiv 2] : memref<40000xi8>
    }
    affine.store %x, %vast[0] : memref<72057594037927936xi8>
    %0 = affine.load %apart[0] : memref<40000xi8>
    %1 = affine.load %divided[0] : memref<40000xi8>
    %2 = affine.load %vast[0] : memref<72057594037927936xi8>
  }
  return
}
