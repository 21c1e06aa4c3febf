// Functions whose signatures are hard to change, for Dps, Signature and Tuples.
// Most have something that each of those would change.
// USUALLY: assay-dps-wrap{memrefs=true}
// USUALLY: assay-dedup-args{unused=true}
// USUALLY: assay-flatten-tuples

func.func private @naked(%a: i32, %b: i32, %t: tuple<i32>) -> (tensor<1xi32>, i32, i32) attributes {passthrough = ["naked"]} {
  %r = tensor.from_elements %a : tensor<1xi32>
  return %r, %b, %b : tensor<1xi32>, i32, i32
}
func.func @calls_naked(%a: i32, %t: tuple<i32>) -> i32 {
  %r:3 = call @naked(%a, %a, %t) : (i32, i32, tuple<i32>) -> (tensor<1xi32>, i32, i32)
  return %r#2 : i32
}

// -----

func.func private @sized(%t: tuple<i8>, %n: i64, %m: i64) -> tensor<i64> attributes {passthrough = [["allocsize", "4294967295"]]} {
  %r = tensor.from_elements %m : tensor<i64>
  return %r : tensor<i64>
}
func.func @calls_sized(%t: tuple<i8>, %n: i64) -> tensor<i64> {
  %r = call @sized(%t, %n, %n) : (tuple<i8>, i64, i64) -> tensor<i64>
  return %r : tensor<i64>
}

// -----

module attributes {mhlo.input_output_alias = []} {
}

// -----

func.func @promising(%a: i32) -> tensor<1xi32> attributes {passthrough = ["readnone", ["memory", "0"], "cold"], llvm.readnone} {
  %r = tensor.from_elements %a : tensor<1xi32>
  return %r : tensor<1xi32>
}

// -----

func.func private @elsewhere(tuple<i32, i32>, i32) -> tensor<2xi32>
func.func @calls_elsewhere(%t: tuple<i32, i32>, %a: i32) -> tensor<2xi32> {
  %r = call @elsewhere(%t, %a) : (tuple<i32, i32>, i32) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// -----

func.func private @other_exit(%c: i1, %a: i32, %b: i32, %t: tuple<i32>) -> (tensor<i32>, i32, i32, tuple<i32>) {
  %r = tensor.from_elements %a : tensor<i32>
  cf.cond_br %c, ^plain, ^odd
^plain:
  return %r, %b, %b, %t : tensor<i32>, i32, i32, tuple<i32>
^odd:
  "other.return"(%r, %a, %b, %t) : (tensor<i32>, i32, i32, tuple<i32>) -> ()
}
func.func @calls_other_exit(%a: i32, %t: tuple<i32>) -> i32 {
  %true = arith.constant true
  %r:4 = call @other_exit(%true, %a, %a, %t) : (i1, i32, i32, tuple<i32>) -> (tensor<i32>, i32, i32, tuple<i32>)
  return %r#2 : i32
}

// -----

func.func private @dead_end(%c: i1, %a: i32, %b: i32, %t: tuple<i32>) -> (tensor<i32>, i32, i32) {
  %r = tensor.from_elements %a : tensor<i32>
  cf.cond_br %c, ^plain, ^never
^plain:
  return %r, %b, %b : tensor<i32>, i32, i32
^never:
  ub.unreachable
}
func.func @calls_dead_end(%a: i32, %t: tuple<i32>) -> i32 {
  %true = arith.constant true
  %r:3 = call @dead_end(%true, %a, %a, %t) : (i1, i32, i32, tuple<i32>) -> (tensor<i32>, i32, i32)
  return %r#2 : i32
}

// -----

func.func private @never_returns(%a: i32, %b: i32, %t: tuple<i32>) -> (tensor<?xi32>, i32, i32) {
  cf.br ^again
^again:
  cf.br ^again
}

// -----

func.func private @addressed(%a: i32, %b: i32, %t: tuple<i32>) -> tensor<i32> {
  %r = tensor.from_elements %b : tensor<i32>
  return %r : tensor<i32>
}
func.func @passes_address(%a: i32, %t: tuple<i32>) -> tensor<i32> {
  %f = func.constant @addressed : (i32, i32, tuple<i32>) -> tensor<i32>
  %g = "assay.identity"(%f) : ((i32, i32, tuple<i32>) -> tensor<i32>) -> ((i32, i32, tuple<i32>) -> tensor<i32>)
  %r = func.call_indirect %g(%a, %a, %t) : (i32, i32, tuple<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

func.func private @named_by_stranger(%a: i32, %b: i32, %t: tuple<i32>) -> tensor<i32> {
  %r = tensor.from_elements %b : tensor<i32>
  return %r : tensor<i32>
}
func.func @stranger_calls(%a: i32, %t: tuple<i32>) -> tensor<i32> {
  %r = "other.call"(%a, %a, %t) {other.callee = @named_by_stranger} : (i32, i32, tuple<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// -----

llvm.func internal @variadic(%a: i32, %b: i32, ...) -> i32 {
  llvm.return %b : i32
}
llvm.func @calls_variadic(%a: i32) -> i32 {
  %r = llvm.call @variadic(%a, %a, %a) vararg(!llvm.func<i32 (i32, i32, ...)>) : (i32, i32, i32) -> i32
  llvm.return %r : i32
}

// -----

func.func nested @nested_one(%a: i32, %b: i32) -> (i32, i32) {
  return %b, %b : i32, i32
}
func.func @calls_nested_one(%a: i32) -> i32 {
  %r:2 = call @nested_one(%a, %a) : (i32, i32) -> (i32, i32)
  return %r#1 : i32
}

// -----

func.func private @attributed(%a: i32 {other.tag = 1}, %b: i32 {other.tag = 2}) -> (i32 {other.tag = 1}, i32 {other.tag = 2}) {
  %sum = arith.addi %a, %b : i32
  return %sum, %sum : i32, i32
}
func.func @calls_attributed(%a: i32) -> i32 {
  %r:2 = call @attributed(%a, %a) : (i32, i32) -> (i32, i32)
  %sum = arith.addi %r#0, %r#1 : i32
  return %sum : i32
}

// -----

func.func private @never_called(%a: i32, %b: i32) -> (i32, i32) {
  %difference = arith.subi %a, %b : i32
  return %difference, %a : i32, i32
}

// -----

module @inner {
  func.func private @twice(%a: i32, %b: i32, %t: tuple<i32>) -> tensor<i32> {
    %r = tensor.from_elements %b : tensor<i32>
    return %r : tensor<i32>
  }
  func.func @calls_twice(%a: i32, %t: tuple<i32>) -> tensor<i32> {
    %r = call @twice(%a, %a, %t) : (i32, i32, tuple<i32>) -> tensor<i32>
    return %r : tensor<i32>
  }
}

// -----

func.func @holds_function() {
  "other.holder"() ({
    func.func private @held(%a: i32, %b: i32, %t: tuple<i32>) -> tensor<i32> {
      %r = tensor.from_elements %b : tensor<i32>
      return %r : tensor<i32>
    }
    "other.done"() : () -> ()
  }) : () -> ()
  return
}

// -----

gpu.module @device {
  gpu.func @with_scratch(%a: i32, %t: tuple<i32>) workgroup(%scratch: memref<2xi32, 3>) attributes {sym_visibility = "private"} {
    gpu.return
  }
}

// -----

func.func private @__dps_crowded()
func.func private @crowded_0()
func.func @crowded(%a: i32 {llvm.returned}) -> (tensor<i32> {other.tag}) {
  %r = tensor.from_elements %a : tensor<i32>
  return %r : tensor<i32>
}
func.func @calls_crowded(%a: i32) -> i32 {
  %t = call @crowded(%a) {llvm.readnone, other.tag} : (i32) -> tensor<i32>
  %r = tensor.extract %t[] : tensor<i32>
  return %r : i32
}

// -----

func.func private @named_in_table(%a: i32, %b: i32, %t: tuple<i32>) -> tensor<i32> {
  %r = tensor.from_elements %b : tensor<i32>
  return %r : tensor<i32>
}
module @names_outward attributes {other.callee = @named_in_table} {
  func.func private @named_from_outside(%a: i32, %b: i32, %t: tuple<i32>) -> tensor<i32> {
    %r = tensor.from_elements %b : tensor<i32>
    return %r : tensor<i32>
  }
}
func.func @names_inward() attributes {other.callees = [@names_outward::@named_from_outside, @named_in_table::@nothing]} {
  return
}

// -----

func.func @only_declares(%a: i32) {
  return
}
func.func private @declared_with_tuples(tuple<i32, i8>, i32) -> tuple<i32>
func.func private @variadic_by_name(%a: i32, %b: i32) -> tensor<i32> attributes {func.varargs = true} {
  %r = tensor.from_elements %a : tensor<i32>
  return %r : tensor<i32>
}

// -----

// A name in an attribute of an argument, of a result or of a call, or in a type.
func.func private @in_argument(%a: i32, %t: tuple<i32>) {
  return
}
func.func private @in_result(%a: i32, %t: tuple<i32>) {
  return
}
func.func private @in_call_argument(%a: i32, %t: tuple<i32>) {
  return
}
func.func private @in_call_result(%a: i32, %t: tuple<i32>) {
  return
}
func.func private @in_type(%a: i32, %t: tuple<i32>) {
  return
}
func.func private @beside_callee(%a: i32, %t: tuple<i32>) {
  return
}
func.func private @names_some(i32 {other.f = @in_argument}) -> (i32 {other.f = @in_result})
func.func private @names_in_type(tensor<1xi32, @in_type>)
func.func @names_others(%a: i32) {
  %r = call @names_some(%a) {arg_attrs = [{other.f = @in_call_argument}], res_attrs = [{other.f = @in_call_result}], other.f = @beside_callee} : (i32) -> i32
  return
}

// -----

// Two ops have one list, and the second names the function inside.
func.func private @listed_twice(%a: i32, %t: tuple<i32>) {
  return
}
func.func @lists_outside() attributes {other.list = [@listed_twice]} {
  return
}
module @lists {
  func.func private @listed_twice(%a: i32, %t: tuple<i32>) {
    return
  }
  func.func @lists_inside() attributes {other.list = [@listed_twice]} {
    return
  }
}

// -----

// The inner name hides the outer one.
func.func private @hidden(%a: i32, %t: tuple<i32>) {
  return
}
module @hides {
  func.func private @hidden(%a: i32, %t: tuple<i32>) {
    return
  }
  func.func @names_inner() attributes {other.callee = @hidden} {
    return
  }
  func.func @names_outer() attributes {other.callee = @seen_from_inside} {
    return
  }
}
func.func private @seen_from_inside(%a: i32, %t: tuple<i32>) {
  return
}

// -----

llvm.func internal @gives_pointer(%p: !llvm.ptr, %unused: i32) -> !llvm.ptr {
  llvm.return %p : !llvm.ptr
}
llvm.func internal @casts_after_tail(%p: !llvm.ptr, %unused: i32) -> !llvm.ptr {
  %r = llvm.call musttail @gives_pointer(%p, %unused) : (!llvm.ptr, i32) -> !llvm.ptr
  %same = llvm.bitcast %r : !llvm.ptr to !llvm.ptr
  %again = llvm.bitcast %same : !llvm.ptr to !llvm.ptr
  llvm.return %again : !llvm.ptr
}

// -----

func.func private @nested_frame(%t: tuple<!llvm.ptr, !llvm.ptr> {llvm.nest}) {
  return
}
func.func private @stranger_ends(%a: i32, %t: tuple<i32>) {
  "other.return"() : () -> ()
}

// -----

// Inside another op, a nested function may have callers that are not seen.
// PIPELINE: builtin.module(assay-dedup-args{unused=true})
// PIPELINE: builtin.module(assay-normalize-memrefs{public=false})
func.func private @beside_surrounded()
module @surrounded {
  func.func nested @seen_from_around(%m: memref<2xi32, strided<[2]>>) {
    return
  }
  func.func private @seen_from_nowhere(%m: memref<2xi32, strided<[2]>>) {
    return
  }
}

// -----

// A call that also names another function.
llvm.func internal @personality(%a: i32) -> i32 {
  llvm.return %a : i32
}
llvm.func internal @may_throw(%a: i32, %unused: i32) -> i32 {
  llvm.return %a : i32
}
llvm.func @catches(%a: i32) -> i32 attributes {personality = @personality} {
  %r = llvm.invoke @may_throw(%a, %a) to ^done unwind ^caught {other.first = @personality} : (i32, i32) -> i32
^done:
  llvm.return %r : i32
^caught:
  %pad = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  llvm.return %a : i32
}

// -----

func.func private @extends_both(%a: i8 {llvm.signext}, %b: i8 {llvm.inreg}) -> (i8 {llvm.signext}) {
  return %a : i8
}
func.func @extends_neither(%a: i8, %b: i8) -> i8 {
  %r = call @extends_both(%a, %b) {TailCallKind = #llvm.tailcallkind<musttail>} : (i8, i8) -> i8
  return %r : i8
}

// -----

func.func private @states_little(%a: i8 {llvm.signext}, %b: i8) -> (i8 {llvm.range = #llvm.constant_range<i8, 0, 4>}) {
  %three = arith.constant 3 : i8
  %r = arith.andi %a, %three : i8
  return %r : i8
}
func.func @states_otherwise(%a: i8) -> i8 {
  %r = call @states_little(%a, %a) {arg_attrs = [{llvm.zeroext}, {llvm.zeroext}]} : (i8, i8) -> i8
  return %r : i8
}
