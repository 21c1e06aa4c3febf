// Results whose buffers or sizes are hard to give.

func.func @encoded(%t: tensor<2xi32, "code">) -> tensor<2xi32, "code"> {
  return %t : tensor<2xi32, "code">
}

// -----

func.func @of_pointers(%t: tensor<2x!other.handle>) -> tensor<2x!other.handle> {
  return %t : tensor<2x!other.handle>
}

// -----

func.func @reads_more(%list: !llvm.ptr, %a: i32) -> tensor<i32> attributes {func.varargs = true} {
  llvm.intr.vastart %list : !llvm.ptr
  %r = tensor.from_elements %a : tensor<i32>
  return %r : tensor<i32>
}

// -----

func.func @unranked_size(%t: tensor<?xi32>, %a: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %any = tensor.cast %t : tensor<?xi32> to tensor<*xi32>
  %n = tensor.dim %any, %c0 : tensor<*xi32>
  %r = tensor.splat %a[%n] : tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

func.func @joined_buffers(%c: i1, %a: i32) -> memref<2xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  cf.cond_br %c, ^left, ^right
^left:
  %x = memref.alloc() {alignment = 16} : memref<2xi32>
  cf.br ^join(%x : memref<2xi32>)
^right:
  %y = memref.alloc() {alignment = 64} : memref<2xi32>
  cf.br ^join(%y : memref<2xi32>)
^join(%m: memref<2xi32>):
  memref.store %a, %m[%c0] {alignment = 16} : memref<2xi32>
  memref.store %a, %m[%c1] : memref<2xi32>
  return %m : memref<2xi32>
}

// -----

func.func @frees_the_other(%c: i1, %a: i32) -> memref<i32> {
  %x = memref.alloc() : memref<i32>
  %y = memref.alloc() : memref<i32>
  %zero = arith.constant 0 : i32
  memref.store %a, %x[] : memref<i32>
  memref.store %zero, %y[] : memref<i32>
  cf.cond_br %c, ^left, ^right
^left:
  memref.dealloc %y : memref<i32>
  return %x : memref<i32>
^right:
  memref.dealloc %x : memref<i32>
  return %y : memref<i32>
}

// -----

func.func @joined_sizes(%c: i1, %t: tensor<?xi32>) -> tensor<?xi32> {
  %twice = arith.addi %t, %t : tensor<?xi32>
  cf.cond_br %c, ^join(%t : tensor<?xi32>), ^join(%twice : tensor<?xi32>)
^join(%r: tensor<?xi32>):
  return %r : tensor<?xi32>
}

// -----

func.func @entered_by_stranger(%t: tensor<?xi32>, %u: tensor<?xi32>) -> tensor<?xi32> {
  "other.branch"(%t, %u)[^join] : (tensor<?xi32>, tensor<?xi32>) -> ()
^join(%r: tensor<?xi32>):
  return %r : tensor<?xi32>
}

// -----

func.func @sizes_alike(%t: tensor<?xi32>, %a: i32) -> tensor<?x?x?xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %sum = arith.addi %n, %c2 : index
  %product = arith.muli %n, %c2 : index
  %below = arith.cmpi ult, %n, %c2 : index
  %above = arith.cmpi ugt, %n, %c2 : index
  %least = arith.select %below, %n, %c2 : index
  %most = arith.select %above, %n, %c2 : index
  %range = arith.subi %most, %least : index
  %r = tensor.splat %a[%sum, %product, %range] : tensor<?x?x?xi32>
  return %r : tensor<?x?x?xi32>
}

// -----

memref.global "private" @shared : memref<2xi32> = dense<[1, 2]>
func.func private @gives_shared() -> memref<2xi32> {
  %m = memref.get_global @shared : memref<2xi32>
  return %m : memref<2xi32>
}
func.func @passes_shared_on() -> memref<2xi32> {
  %m = call @gives_shared() : () -> memref<2xi32>
  return %m : memref<2xi32>
}

// -----

func.func @fresh_by_induction(%again: i1, %a: i32) -> memref<i32> {
  %r = scf.if %again -> memref<i32> {
    %false = arith.constant false
    %m = func.call @fresh_by_induction(%false, %a) : (i1, i32) -> memref<i32>
    scf.yield %m : memref<i32>
  } else {
    %m = memref.alloc() : memref<i32>
    memref.store %a, %m[] : memref<i32>
    scf.yield %m : memref<i32>
  }
  return %r : memref<i32>
}
