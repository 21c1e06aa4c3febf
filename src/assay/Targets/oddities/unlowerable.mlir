// What the lowering declines, or with `partial` leaves behind casts.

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
