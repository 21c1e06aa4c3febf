// What keeps a signature, or only seems to.
// USUALLY: assay-dedup-args{unused=true}

// PIPELINE: assay-dedup-args{function=absent::named}
func.func private @named(%unused: i32) {
  return
}

// -----

// Only a call that the function ends with ties the two together.
func.func private @called_before_branch()
func.func private @branches_after_musttail(%unused: i32) {
  call @called_before_branch() {TailCallKind = #llvm.tailcallkind<musttail>} : () -> ()
  cf.br ^done
^done:
  return
}

// -----

func.func private @named_by_indirect_call(%unused: i32) {
  return
}
func.func @calls_indirectly(%f: (i32) -> (), %a: i32) {
  func.call_indirect %f(%a) {other.likely = @named_by_indirect_call} : (i32) -> ()
  return
}

// -----

// Neither attribute names a result.
func.func private @numbered(%a: i32 {other.rank = 0}, %b: i32 {tf.aliasing_output = "none"}) -> i32 {
  %r = arith.addi %a, %b : i32
  return %r : i32
}
func.func @calls_numbered(%a: i32, %b: i32) {
  %r = call @numbered(%a, %b) : (i32, i32) -> i32
  return
}

// -----

// An op with an effect needs its operands, whatever becomes of its result.
func.func private @adds_in_place(%m: memref<i32>, %a: i32) -> i32 {
  %old = memref.atomic_rmw addi %a, %m[] : (i32, memref<i32>) -> i32
  return %old : i32
}
func.func @calls_adds_in_place(%m: memref<i32>, %a: i32) {
  %r = call @adds_in_place(%m, %a) : (memref<i32>, i32) -> i32
  return
}
