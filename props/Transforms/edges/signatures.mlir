// What keeps a signature, or only seems to.
// USUALLY: assay-dedup-args{unused=true}

// PIPELINE: assay-dedup-args{function=absent::named}
func.func private @named(%unused: i32) {
  return
}

// -----

// A musttail call ties the two together, whatever follows it.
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

// -----

func.func private @named_by_global(%unused: i32) {
  return
}
memref.global @in_named_space : memref<2xf32, {handler = @named_by_global}>

// -----

// PIPELINE: assay-dedup-args{unused=true}
// PIPELINE: assay-remap-signature{function=sharded_by_result results=1,0}
// PIPELINE: assay-remap-signature{function=sharded_by_result args=1,0}
func.func private @sharded_by_result(%a: i8, %b: i16) -> (i8, i16) {
  return %a, %b : i8, i16
}
func.func private @sharded_alike(%a: i8, %b: i16) -> (i8, i16) {
  return %a, %b : i8, i16
}
func.func @shards_calls(%a: i8, %b: i16) -> i16 {
  %r:2 = call @sharded_by_result(%a, %b) {mhlo.sharding = "{{maximal device=0}, {maximal device=1}}"} : (i8, i16) -> (i8, i16)
  %s:2 = call @sharded_alike(%a, %r#1) {mhlo.sharding = "{replicated}"} : (i8, i16) -> (i8, i16)
  return %s#1 : i16
}

// -----

// PIPELINE: assay-flatten-tuples
func.func @shards_ops(%one: tuple<i8>, %two: tuple<i8, i8>) {
  %a = "stablehlo.optimization_barrier"(%one) {mhlo.sharding = "{{maximal device=1}}"} : (tuple<i8>) -> tuple<i8>
  %b = "stablehlo.optimization_barrier"(%two) {mhlo.sharding = "{{replicated}, {maximal device=1}}"} : (tuple<i8, i8>) -> tuple<i8, i8>
  return
}

// -----

// A musttail call in a region ties down the function around it.
// PIPELINE: assay-dedup-args{unused=true}
func.func private @relays_in_region(%x: i32, %unused: i32) -> i32 {
  %r = scf.execute_region -> i32 {
    %y = func.call @relayed(%x, %x) {TailCallKind = #llvm.tailcallkind<musttail>} : (i32, i32) -> i32
    scf.yield %y : i32
  }
  return %r : i32
}
func.func private @relayed(i32, i32) -> i32
func.func @calls_relay(%x: i32) -> i32 {
  %r = call @relays_in_region(%x, %x) : (i32, i32) -> i32
  return %r : i32
}
