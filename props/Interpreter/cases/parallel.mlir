// Iterations may read one byte, and each update one beside it.
// GIVES: 2
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  scf.forall (%i) in (4) {
    %shared = memref.load %m[%c4] : memref<5xi8>
    %own = memref.load %m[%i] : memref<5xi8>
    %sum = arith.addi %shared, %own : i8
    memref.store %sum, %m[%i] : memref<5xi8>
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// Two write one element.
// GIVES: undefined: data race
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
    memref.store %one, %m[%c0] : memref<5xi8>
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// One writes what an earlier one has read.
// GIVES: undefined: data race
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  affine.parallel (%i) = (0) to (4) {
    %next = affine.load %m[%i + 1] : memref<5xi8>
    affine.store %next, %m[%i] : memref<5xi8>
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// Atomic updates do not race with each other.
// GIVES: 5
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  scf.forall (%i) in (4) {
    %old = memref.atomic_rmw addi %one, %m[%c0] : (i8, memref<5xi8>) -> i8
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// They race with a plain read.
// GIVES: undefined: data race
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  scf.forall (%i) in (4) {
    %old = memref.atomic_rmw addi %one, %m[%c0] : (i8, memref<5xi8>) -> i8
    %seen = memref.load %m[%c0] : memref<5xi8>
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// Each block of a launch has an element of its own.
// GIVES: 2
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %i = gpu.global_id x
    %shared = memref.load %m[%c4] : memref<5xi8>
    %own = memref.load %m[%i] : memref<5xi8>
    %sum = arith.addi %shared, %own : i8
    memref.store %sum, %m[%i] : memref<5xi8>
    gpu.terminator
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// Each block has a thread 0.
// GIVES: undefined: data race
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %one, %m[%tx] : memref<5xi8>
    gpu.terminator
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// Each block has its own workgroup memory.
// GIVES: 1
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1)
             workgroup(%w : memref<i8, #gpu.address_space<workgroup>>) {
    memref.store %one, %w[] : memref<i8, #gpu.address_space<workgroup>>
    gpu.terminator
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// The threads of a block share it.
// GIVES: undefined: data race
func.func @main() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i8
  %m = memref.alloca() : memref<5xi8>
  linalg.fill ins(%one : i8) outs(%m : memref<5xi8>)
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c4, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c4, %sz = %c1)
             workgroup(%w : memref<i8, #gpu.address_space<workgroup>>) {
    memref.store %one, %w[] : memref<i8, #gpu.address_space<workgroup>>
    gpu.terminator
  }
  %r = memref.load %m[%c0] : memref<5xi8>
  return %r : i8
}

// -----

// Slices of a shared tensor overlap.
// GIVES: undefined: data race
func.func @main() -> tensor<3xi8> {
  %part = arith.constant dense<[1, 2]> : tensor<2xi8>
  %empty = tensor.empty() : tensor<3xi8>
  %r = scf.forall (%i) in (2) shared_outs(%out = %empty) -> tensor<3xi8> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [2] [1] : tensor<2xi8> into tensor<3xi8>
    }
  }
  return %r : tensor<3xi8>
}
