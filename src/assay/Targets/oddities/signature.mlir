// Positions that are equal or unused only for a reason that is far away.
// USUALLY: assay-dedup-args
// USUALLY: assay-dedup-args{unused=true}

func.func private @pinned_at_call(%a: i32, %b: i32) -> (i32, i32) {
  return %b, %b : i32, i32
}
func.func @pins_by_call(%a: i32, %b: i32) -> i32 {
  %r:2 = call @pinned_at_call(%a, %b) {arg_attrs = [{tf.aliasing_output = 1}, {}]} : (i32, i32) -> (i32, i32)
  return %r#0 : i32
}

// -----

// PIPELINE: assay-dedup-args
// PIPELINE: assay-remap-signature{function=tagged_at_call args=0,0}
// PIPELINE: assay-remap-signature{function=tagged_at_call results=0,0}
func.func private @tagged_at_call(%a: i32, %b: i32) -> (i32, i32) {
  %sum = arith.addi %a, %b : i32
  return %sum, %sum : i32, i32
}
func.func @tags_call(%a: i32) -> (i32, i32) {
  %r:2 = call @tagged_at_call(%a, %a) {arg_attrs = [{other.tag}, {}], res_attrs = [{other.tag}, {}]} : (i32, i32) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}

// -----

// PIPELINE: assay-dedup-args
// PIPELINE: assay-remap-signature{function=tagged_results results=0,0}
func.func private @tagged_results(%a: i32) -> (i32 {other.tag}, i32) {
  return %a, %a : i32, i32
}
func.func @calls_tagged_results(%a: i32) -> (i32, i32) {
  %r:2 = call @tagged_results(%a) : (i32) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}

// -----

// The tags are not all that keeps these apart, so no remark blames them.
func.func private @tagged_and_unequal(%a: i32 {other.tag}, %b: i32) -> (i32 {other.tag}, i32) {
  return %a, %b : i32, i32
}
func.func @calls_tagged_and_unequal(%a: i32, %b: i32) -> (i32, i32) {
  %r:2 = call @tagged_and_unequal(%a, %b) : (i32, i32) -> (i32, i32)
  return %r#0, %r#1 : i32, i32
}

// -----

// What is learnt of the results reaches a call that was looked at before.
func.func private @subtracts(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
func.func private @gives_two(%a: i32) -> (i32, i32) {
  %square = arith.muli %a, %a : i32
  return %a, %square : i32, i32
}
func.func private @subtracts_too(%a: i32, %b: i32) -> i32 {
  %r = arith.subi %a, %b : i32
  return %r : i32
}
func.func @passes_results_on(%a: i32) -> (i32, i32) {
  %two:2 = call @gives_two(%a) : (i32) -> (i32, i32)
  %x = call @subtracts(%two#0, %two#1) : (i32, i32) -> i32
  %y = call @subtracts_too(%two#0, %two#1) : (i32, i32) -> i32
  return %x, %y : i32, i32
}

// -----

// PIPELINE: assay-remap-signature{function=merged_by_itself args=0,1,1 results=0,0}
// PIPELINE: assay-remap-signature{function=merged_by_itself results=0,0}
// PIPELINE: assay-dedup-args
func.func private @merged_by_itself(%again: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %again, ^deeper, ^done
^deeper:
  %false = arith.constant false
  %r:2 = call @merged_by_itself(%false, %b, %a) : (i1, i32, i32) -> (i32, i32)
  return %r#1, %r#0 : i32, i32
^done:
  return %a, %b : i32, i32
}
func.func @calls_merged_by_itself(%again: i1, %a: i32) -> i32 {
  %r:2 = call @merged_by_itself(%again, %a, %a) : (i1, i32, i32) -> (i32, i32)
  return %r#1 : i32
}

// -----

// PIPELINE: assay-remap-signature{function=drops_in_circle args=0,-1}
// PIPELINE: assay-dedup-args{unused=true}
func.func private @drops_in_circle(%again: i1, %idle: i32) -> i1 {
  scf.if %again {
    %false = arith.constant false
    %r = func.call @drops_in_circle(%false, %idle) : (i1, i32) -> i1
  }
  return %again : i1
}
func.func @calls_drops_in_circle(%again: i1, %a: i32) -> i1 {
  %r = call @drops_in_circle(%again, %a) : (i1, i32) -> i1
  return %r : i1
}

// -----

func.func private @idle_in_loop(%again: i1, %idle: i32) -> i1 {
  %twice = arith.addi %idle, %idle : i32
  %square = arith.muli %twice, %twice : i32
  cf.br ^loop(%again, %square : i1, i32)
^loop(%goes: i1, %carried: i32):
  %false = arith.constant false
  %next = arith.addi %carried, %twice : i32
  cf.cond_br %goes, ^loop(%false, %next : i1, i32), ^done(%carried : i32)
^done(%last: i32):
  %lost = arith.subi %last, %last : i32
  return %again : i1
}
func.func @calls_idle_in_loop(%again: i1, %a: i32) -> i1 {
  %r = call @idle_in_loop(%again, %a) : (i1, i32) -> i1
  return %r : i1
}

// -----

func.func private @used_deep_inside(%c: i1, %stored: i32, %chosen: i32, %m: memref<i32>) {
  %unused = scf.if %c -> i32 {
    scf.yield %chosen : i32
  } else {
    scf.execute_region {
      memref.store %stored, %m[] : memref<i32>
      scf.yield
    }
    scf.yield %chosen : i32
  }
  return
}
func.func @calls_used_deep_inside(%c: i1, %a: i32, %b: i32, %m: memref<i32>) {
  call @used_deep_inside(%c, %a, %b, %m) : (i1, i32, i32, memref<i32>) -> ()
  return
}

// -----

// PIPELINE: assay-remap-signature{function=fills_struct args=1,0,2}
// PIPELINE: assay-remap-signature{function=fills_struct args=2,0,1}
// PIPELINE: assay-remap-signature{function=fills_struct args=1,2,0}
// PIPELINE: assay-remap-signature{function=fills_late args=1,0,2}
// PIPELINE: assay-remap-signature{function=fills_behind args=0,1,-1}
func.func private @fills_struct(%out: !llvm.ptr {llvm.sret = i32}, %a: i32, %m: memref<i32>) {
  return
}
func.func private @fills_late(%a: i32, %b: i8, %out: !llvm.ptr {llvm.sret = i32}) {
  return
}
func.func private @fills_behind(%m: memref<i32>, %out: !llvm.ptr {llvm.sret = i32}, %a: i32) {
  return
}

// -----

// PIPELINE: assay-remap-signature{function=addressed_as_it_is args=0,1}
// PIPELINE: assay-remap-signature{function=addressed_as_it_is args=1,0}
// PIPELINE: assay-dedup-args{function=addressed_as_it_is}
// PIPELINE: assay-dedup-args{function=nobody}
// PIPELINE: assay-dedup-args{function=addressed_as_it_is::deeper}
func.func private @addressed_as_it_is(%a: i32, %b: i32) {
  return
}
func.func @takes_its_address() {
  %f = func.constant @addressed_as_it_is : (i32, i32) -> ()
  return
}

// -----

func.func private @called_from_outside(%a: i32, %b: i32) -> i32 {
  %r = arith.addi %a, %b : i32
  return %r : i32
}
%outside = arith.constant 1 : i32
%sum = func.call @called_from_outside(%outside, %outside) : (i32, i32) -> i32
"other.use"(%sum) : (i32) -> ()

// -----

// PIPELINE: assay-dedup-args{unused=true}
// PIPELINE: assay-remap-signature{function=@switches args=2,1,0}
func.func private @switches(%flag: i32, %idle: i32, %a: i32) -> i32 {
  cf.switch %flag : i32, [default: ^one(%idle, %a : i32, i32), 1: ^one(%a, %flag : i32, i32), 2: ^two(%a, %idle : i32, i32)]
^one(%lost: i32, %r: i32):
  return %r : i32
^two(%s: i32, %gone: i32):
  return %s : i32
}
func.func @calls_switches(%flag: i32, %a: i32, %b: i32) -> i32 {
  %r = call @switches(%flag, %a, %b) : (i32, i32, i32) -> i32
  return %r : i32
}

// -----

func.func private @needs_only_flag(%flag: i32, %a: i32) {
  %idle = arith.addi %a, %a : i32
  cf.switch %flag : i32, [default: ^done(%idle : i32), 1: ^done(%flag : i32)]
^done(%lost: i32):
  return
}
func.func @calls_needs_only_flag(%flag: i32) {
  call @needs_only_flag(%flag, %flag) : (i32, i32) -> ()
  return
}

// -----

// A yield is not a return, though it is as return-like.
func.func private @yields_inside(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    scf.yield %a, %a : i32, i32
  } else {
    scf.yield %b, %a : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}
func.func @calls_yields_inside(%c: i1, %a: i32, %b: i32) -> i32 {
  %r:2 = call @yields_inside(%c, %a, %b) : (i1, i32, i32) -> (i32, i32)
  return %r#0 : i32
}

// -----

// PIPELINE: assay-dedup-args
// PIPELINE: assay-remap-signature{function=owns_each args=0,0}
func.func private @owns_each(%a: !llvm.ptr {llvm.noalias}, %b: !llvm.ptr {llvm.noalias}) -> i32 {
  %x = llvm.load %a : !llvm.ptr -> i32
  %y = llvm.load %b : !llvm.ptr -> i32
  %sum = arith.addi %x, %y : i32
  return %sum : i32
}
func.func @passes_one_twice(%p: !llvm.ptr) -> i32 {
  %r = call @owns_each(%p, %p) : (!llvm.ptr, !llvm.ptr) -> i32
  return %r : i32
}
