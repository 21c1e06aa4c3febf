// Results whose buffers or sizes are hard to give.
// USUALLY: assay-dps-wrap{memrefs=true}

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

// -----

func.func @shares_through_stranger(%a: i32) -> (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) {
  %t = tensor.from_elements %a : tensor<1xi32>
  %u = tensor.splat %a : tensor<1xi32>
  %two:2 = "assay.identity"(%t, %t) : (tensor<1xi32>, tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>)
  return %two#0, %two#1, %u : tensor<1xi32>, tensor<1xi32>, tensor<1xi32>
}
func.func @lends_nothing(%t: tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>) {
  %two:2 = "assay.identity"(%t, %t) : (tensor<1xi32>, tensor<1xi32>) -> (tensor<1xi32>, tensor<1xi32>)
  return %two#0, %two#1 : tensor<1xi32>, tensor<1xi32>
}

// -----

func.func @shares_through_view(%a: i32) -> (tensor<2xi32>, tensor<1x2xi32>) {
  %t = tensor.splat %a : tensor<2xi32>
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [1, 2] : tensor<2xi32> into tensor<1x2xi32>
  return %t, %rows : tensor<2xi32>, tensor<1x2xi32>
}
func.func @shares_through_region(%a: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %t = tensor.splat %a : tensor<2xi32>
  %same = "assay.region"() ({
    "assay.yield"(%t) : (tensor<2xi32>) -> ()
  }) : () -> tensor<2xi32>
  return %t, %same : tensor<2xi32>, tensor<2xi32>
}

// -----

// The second result only reads the first.
func.func @shares_no_destination(%a: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %t = tensor.splat %a : tensor<2xi32>
  %empty = tensor.empty() : tensor<2xi32>
  %sum = linalg.add ins(%t, %t : tensor<2xi32>, tensor<2xi32>) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
  return %t, %sum : tensor<2xi32>, tensor<2xi32>
}
func.func @passes_each_apart(%c: i1, %a: i32) -> (tensor<i32>, tensor<i32>) {
  %t = tensor.splat %a : tensor<i32>
  %u = tensor.from_elements %a : tensor<i32>
  %r:2 = scf.execute_region -> (tensor<i32>, tensor<i32>) {
    scf.yield %t, %u : tensor<i32>, tensor<i32>
  }
  return %r#0, %r#1 : tensor<i32>, tensor<i32>
}

// -----

func.func @measured_and_filled(%n: index, %a: i32) -> (memref<?xi32>, index) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc(%n) {other.tag} : memref<?xi32>
  linalg.fill ins(%a : i32) outs(%m : memref<?xi32>)
  %size = memref.dim %m, %c0 : memref<?xi32>
  %rank = memref.rank %m : memref<?xi32>
  %sum = arith.addi %size, %rank : index
  return %m, %sum : memref<?xi32>, index
}

// -----

func.func @fresh_behind_cast(%v: vector<2xi32>) -> (memref<?xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %m = memref.alloc() : memref<2xi32>
  vector.store %v, %m[%c0] : memref<2xi32>, vector<2xi32>
  %read = vector.load %m[%c0] : memref<2xi32>, vector<2xi32>
  %any = memref.cast %m : memref<2xi32> to memref<?xi32>
  return %any, %read : memref<?xi32>, vector<2xi32>
}

// -----

func.func @escapes_by_view(%a: i32) -> (memref<2xi32>, memref<1xi32, strided<[1]>>) {
  %m = memref.alloc() : memref<2xi32>
  linalg.fill ins(%a : i32) outs(%m : memref<2xi32>)
  %part = memref.subview %m[0] [1] [1] : memref<2xi32> to memref<1xi32, strided<[1]>>
  return %m, %part : memref<2xi32>, memref<1xi32, strided<[1]>>
}

// -----

func.func @fresh_through_region(%c: i1, %a: i32) -> memref<i32> {
  %m = memref.alloc() : memref<i32>
  %same = scf.if %c -> memref<i32> {
    scf.yield %m : memref<i32>
  } else {
    scf.yield %m : memref<i32>
  }
  cf.br ^fill(%same : memref<i32>)
^fill(%given: memref<i32>):
  memref.store %a, %given[] : memref<i32>
  return %m : memref<i32>
}

// -----

func.func private @borrows(%m: memref<i32>, %a: i32) {
  memref.store %a, %m[] : memref<i32>
  return
}
func.func private @keeps(%m: memref<i32>) -> memref<i32> {
  return %m : memref<i32>
}
func.func private @may_keep(memref<i32>)
func.func @lends_buffers(%a: i32) -> (memref<i32>, memref<i32>, memref<i32>, memref<i32>) {
  %x = memref.alloc() {alignment = 32} : memref<i32>
  %y = memref.alloc() : memref<i32>
  %z = memref.alloc() : memref<i32>
  call @borrows(%x, %a) : (memref<i32>, i32) -> ()
  call @borrows(%y, %a) : (memref<i32>, i32) -> ()
  call @borrows(%z, %a) : (memref<i32>, i32) -> ()
  %kept = call @keeps(%y) : (memref<i32>) -> memref<i32>
  call @may_keep(%z) : (memref<i32>) -> ()
  return %x, %y, %z, %kept : memref<i32>, memref<i32>, memref<i32>, memref<i32>
}

// -----

func.func private @borrows_again(%again: i1, %m: memref<i32>, %a: i32) {
  memref.store %a, %m[] {alignment = 32} : memref<i32>
  scf.if %again {
    %false = arith.constant false
    func.call @borrows_again(%false, %m, %a) : (i1, memref<i32>, i32) -> ()
  }
  return
}
func.func private @trades_places(%again: i1, %m: memref<i32>, %n: memref<i32>) -> memref<i32> {
  %r = scf.if %again -> memref<i32> {
    %false = arith.constant false
    %other = func.call @trades_places(%false, %n, %m) : (i1, memref<i32>, memref<i32>) -> memref<i32>
    scf.yield %other : memref<i32>
  } else {
    scf.yield %n : memref<i32>
  }
  return %r : memref<i32>
}
func.func @lends_to_recursion(%c: i1, %a: i32, %n: memref<i32>) -> (memref<i32>, memref<i32>, memref<i32>) {
  %x = memref.alloc() {alignment = 32} : memref<i32>
  %y = memref.alloc() : memref<i32>
  memref.store %a, %y[] : memref<i32>
  call @borrows_again(%c, %x, %a) : (i1, memref<i32>, i32) -> ()
  %either = call @trades_places(%c, %y, %n) : (i1, memref<i32>, memref<i32>) -> memref<i32>
  return %x, %y, %either : memref<i32>, memref<i32>, memref<i32>
}

// -----

// The recursion gives as its first result what was its second.
func.func @fresh_in_other_place(%again: i1, %given: memref<i32>, %a: i32) -> (memref<i32>, memref<i32>) {
  cf.cond_br %again, ^deeper, ^done
^deeper:
  %false = arith.constant false
  %r:2 = call @fresh_in_other_place(%false, %given, %a) : (i1, memref<i32>, i32) -> (memref<i32>, memref<i32>)
  memref.dealloc %r#0 : memref<i32>
  return %r#1, %given : memref<i32>, memref<i32>
^done:
  %m = memref.alloc() : memref<i32>
  memref.store %a, %m[] : memref<i32>
  return %m, %given : memref<i32>, memref<i32>
}

// -----

func.func @stored_at_exit(%c: i1, %a: i32, %cell: memref<memref<i32>>) -> memref<i32> {
  %x = memref.alloc() : memref<i32>
  %y = memref.alloc() : memref<i32>
  memref.store %a, %x[] : memref<i32>
  memref.store %a, %y[] : memref<i32>
  cf.cond_br %c, ^left, ^right
^left:
  memref.store %y, %cell[] : memref<memref<i32>>
  return %x : memref<i32>
^right:
  memref.dealloc %x : memref<i32>
  return %y : memref<i32>
}

// -----

func.func @guarded_division(%n: i32, %d: i32, %a: i32) -> (tensor<?xi32>, tensor<?xi32>) {
  %zero = arith.constant 0 : i32
  %c3 = arith.constant 3 : index
  %divides = arith.cmpi ne, %d, %zero : i32
  cf.assert %divides, "a divisor"
  %quotient = arith.divui %n, %d : i32
  %wide = arith.index_castui %quotient : i32 to index
  %size = arith.minui %wide, %c3 : index
  %whole = arith.index_castui %n : i32 to index
  %safe = arith.minui %whole, %c3 : index
  %t = tensor.splat %a[%size] : tensor<?xi32>
  %u = tensor.splat %a[%safe] : tensor<?xi32>
  return %t, %u : tensor<?xi32>, tensor<?xi32>
}

// -----

func.func private @harmless(%a: i32) -> i32 {
  return %a : i32
}
func.func @unguarded_division(%n: index, %d: index, %a: i32) -> tensor<?xi32> {
  %same = call @harmless(%a) : (i32) -> i32
  %size = arith.remui %n, %d : index
  %t = tensor.splat %same[%size] : tensor<?xi32>
  return %t : tensor<?xi32>
}

// -----

func.func @guarded_lookup(%sizes: tensor<?xi2>, %a: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %count = tensor.dim %sizes, %c0 : tensor<?xi2>
  %has = arith.cmpi ne, %count, %c0 : index
  cf.assert %has, "a size"
  %first = tensor.extract %sizes[%c0] : tensor<?xi2>
  %size = arith.index_castui %first : i2 to index
  %t = tensor.splat %a[%size] : tensor<?xi32>
  return %t : tensor<?xi32>
}

// -----

func.func @sizes_of_two_widths(%n: i8, %a: i32) -> tensor<?x?xi32> {
  %two = arith.trunci %n : i8 to i2
  %one = arith.trunci %n : i8 to i1
  %rows = arith.index_castui %two : i2 to index
  %columns = arith.index_castui %one : i1 to index
  %t = tensor.splat %a[%rows, %columns] : tensor<?x?xi32>
  return %t : tensor<?x?xi32>
}

// -----

func.func @sizes_that_stay_inside(%t: tensor<?x?xi32>, %c: i1, %n: i2, %a: i32) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
  %which = arith.index_castui %c : i1 to index
  %chosen = tensor.dim %t, %which : tensor<?x?xi32>
  %low, %high = arith.mului_extended %n, %n : i2
  %second = arith.index_castui %high : i2 to index
  %ones = math.ctpop %n : i2
  %counted = arith.index_castui %ones : i2 to index
  %branched = affine.if affine_set<() : (0 == 0)>() -> index {
    affine.yield %which : index
  } else {
    affine.yield %counted : index
  }
  %both = tensor.from_elements %which, %counted : tensor<2xindex>
  %looked_up = tensor.extract %both[%which] : tensor<2xindex>
  %0 = tensor.splat %a[%chosen] : tensor<?xi32>
  %1 = tensor.splat %a[%second] : tensor<?xi32>
  %2 = tensor.splat %a[%counted] : tensor<?xi32>
  %3 = tensor.splat %a[%branched] : tensor<?xi32>
  %4 = tensor.splat %a[%looked_up] : tensor<?xi32>
  return %0, %1, %2, %3, %4 : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
}

// -----

func.func @chosen_shape(%c: i1, %t: tensor<?xi32>, %a: i32) -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %twice = arith.addi %t, %t : tensor<?xi32>
  %r = arith.select %c, %t, %twice : tensor<?xi32>
  %n = tensor.dim %t, %c0 : tensor<?xi32>
  %size = scf.if %c -> index {
    scf.yield %n : index
  } else {
    scf.yield %n : index
  }
  %s = tensor.splat %a[%size] : tensor<?xi32>
  return %r, %s : tensor<?xi32>, tensor<?xi32>
}

// -----

func.func @known_by_cast(%t: tensor<?xi32>) -> tensor<?xi32> {
  %two = tensor.cast %t : tensor<?xi32> to tensor<2xi32>
  %r = tensor.cast %two : tensor<2xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

func.func private @gives_any_rank(%t: tensor<?xi32>) -> tensor<*xi32> {
  %any = tensor.cast %t : tensor<?xi32> to tensor<*xi32>
  return %any : tensor<*xi32>
}
func.func @asks_no_dimension(%t: tensor<?xi32>, %a: i32) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
  %c3 = arith.constant 3 : index
  %before = arith.constant -1 : index
  %any = tensor.cast %t : tensor<?xi32> to tensor<*xi32>
  %past = tensor.dim %any, %c3 : tensor<*xi32>
  %none = tensor.dim %any, %before : tensor<*xi32>
  %given = call @gives_any_rank(%t) : (tensor<?xi32>) -> tensor<*xi32>
  %0 = tensor.splat %a[%past] : tensor<?xi32>
  %1 = tensor.splat %a[%none] : tensor<?xi32>
  %2 = tensor.cast %given : tensor<*xi32> to tensor<?xi32>
  return %0, %1, %2 : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
}

// -----

func.func @size_by_induction(%again: i1, %t: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  cf.cond_br %again, ^deeper, ^done
^deeper:
  %false = arith.constant false
  %r:2 = call @size_by_induction(%false, %t) : (i1, tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  %longer = tensor.concat dim(0) %r#1, %t : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %r#0, %longer : tensor<?xi32>, tensor<?xi32>
^done:
  return %t, %t : tensor<?xi32>, tensor<?xi32>
}

// -----

func.func @attributed_result(%a: i32) -> (tensor<i32> {bufferization.buffer_layout = affine_map<() -> ()>, llvm.noundef, other.tag}) {
  %r = tensor.from_elements %a : tensor<i32>
  return %r : tensor<i32>
}

// -----

func.func private @one_longer(%t: tensor<?xi32>, %a: i32) -> tensor<?xi32> {
  %r = tensor.pad %t low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %a : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
func.func @two_longer(%a: i32, %t: tensor<?xi32>) -> tensor<?xi32> {
  %once = call @one_longer(%t, %a) : (tensor<?xi32>, i32) -> tensor<?xi32>
  %r = call @one_longer(%once, %a) : (tensor<?xi32>, i32) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// -----

// The recursion makes the result longer, which shows only on the second look.
func.func @grows_by_recursion(%again: i1, %t: tensor<?xi32>, %a: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %r = scf.if %again -> tensor<?xi32> {
    %false = arith.constant false
    %less = func.call @grows_by_recursion(%false, %t, %a) : (i1, tensor<?xi32>, i32) -> tensor<?xi32>
    %n = tensor.dim %less, %c0 : tensor<?xi32>
    %twice = arith.addi %n, %n : index
    %more = tensor.splat %a[%twice] : tensor<?xi32>
    scf.yield %more : tensor<?xi32>
  } else {
    scf.yield %t : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

// -----

func.func @fresh_beside_tensor(%t: tensor<2xi32>, %a: i32) -> (memref<2xi32>, tensor<2xi32>) {
  %m = memref.alloc() : memref<2xi32>
  linalg.fill ins(%a : i32) outs(%m : memref<2xi32>)
  %kept = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  return %m, %kept : memref<2xi32>, tensor<2xi32>
}

// -----

// The allocator aligns what asks for nothing, but a caller with its own buffer
// need not.
func.func @viewed_as_wider(%a: i32) -> memref<4xi8> {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<4xi8>
  %word = memref.view %bytes[%c0][] : memref<4xi8> to memref<i32>
  memref.store %a, %word[] : memref<i32>
  return %bytes : memref<4xi8>
}

// -----

func.func @promises_alignment(%t: tensor<2xvector<f32>>, %u: tensor<2xi32>) -> (tensor<2xvector<f32>> {llvm.align = 64}, tensor<2xi32> {llvm.align = 4}) {
  return %t, %u : tensor<2xvector<f32>>, tensor<2xi32>
}

// -----

func.func @aligned_two_ways(%c: i1) -> memref<2xvector<16xf32>> {
  %usual = memref.alloc() : memref<2xvector<16xf32>>
  %less = memref.alloc() {alignment = 4} : memref<2xvector<16xf32>>
  %r = arith.select %c, %usual, %less : memref<2xvector<16xf32>>
  return %r : memref<2xvector<16xf32>>
}
