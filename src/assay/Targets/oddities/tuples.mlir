// Tuples in places where they can only partly be taken apart.
// USUALLY: assay-flatten-tuples

func.func @stablehlo_loop(%t: tuple<i32, i1>) -> tuple<i32, i1> {
  %r = "stablehlo.while"(%t) ({
  ^bb0(%now: tuple<i32, i1>):
    %goes = "stablehlo.get_tuple_element"(%now) {index = 1 : i32} : (tuple<i32, i1>) -> i1
    "stablehlo.return"(%goes) : (i1) -> ()
  }, {
  ^bb0(%now: tuple<i32, i1>):
    %a = "stablehlo.get_tuple_element"(%now) {index = 0 : i32} : (tuple<i32, i1>) -> i32
    %false = arith.constant false
    %next = "stablehlo.tuple"(%a, %false) : (i32, i1) -> tuple<i32, i1>
    "stablehlo.return"(%next) : (tuple<i32, i1>) -> ()
  }) : (tuple<i32, i1>) -> tuple<i32, i1>
  return %r : tuple<i32, i1>
}

// -----

func.func @stablehlo_choice(%c: i1, %t: tuple<i32, i8>, %u: tuple<i32, i8>) -> tuple<i32, i8> {
  %r = "stablehlo.if"(%c) ({
    "stablehlo.return"(%t) : (tuple<i32, i8>) -> ()
  }, {
    "stablehlo.return"(%u) : (tuple<i32, i8>) -> ()
  }) : (i1) -> tuple<i32, i8>
  %s = "stablehlo.optimization_barrier"(%r) : (tuple<i32, i8>) -> tuple<i32, i8>
  return %s : tuple<i32, i8>
}

// -----

func.func @mismatched_choice(%c: i1, %t: tuple<i32, i8>, %u: tuple<i8>) -> tuple<i32, i8> {
  %r = "stablehlo.if"(%c) ({
    "stablehlo.return"(%t) : (tuple<i32, i8>) -> ()
  }, {
    "stablehlo.return"(%u) : (tuple<i8>) -> ()
  }) : (i1) -> tuple<i32, i8>
  %s = "stablehlo.case"(%c) ({
  ^bb0(%given: tuple<i32, i8>):
    "stablehlo.return"(%given) : (tuple<i32, i8>) -> ()
  }) : (i1) -> tuple<i32, i8>
  %v = "stablehlo.while"(%r) : (tuple<i32, i8>) -> tuple<i32, i8>
  return %v : tuple<i32, i8>
}

// -----

func.func @reduced(%t: tuple<i32>) -> tuple<i32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%t) -> tuple<i32> {
    scf.reduce(%t : tuple<i32>) {
    ^bb0(%left: tuple<i32>, %right: tuple<i32>):
      scf.reduce.return %left : tuple<i32>
    }
  }
  return %r : tuple<i32>
}

// -----

func.func @tuple_from_stranger(%t: tuple<i32, i8>) -> tuple<i32, i8> {
  "other.branch"(%t)[^join] : (tuple<i32, i8>) -> ()
^join(%r: tuple<i32, i8>):
  return %r : tuple<i32, i8>
}

// -----

func.func @quoted_sharding(%t: tuple<i32, i8> {mhlo.sharding = "{{replicated metadata={op_name=\"a\\\"}\"}}, {maximal device=1}}"}) -> i8 {
  %r = "stablehlo.get_tuple_element"(%t) {index = 1 : i32} : (tuple<i32, i8>) -> i8
  return %r : i8
}

// -----

func.func @laid_out(%t: tuple<i32, i8> {mhlo.layout_mode = "auto"}) -> tuple<i32, i8> {
  return %t : tuple<i32, i8>
}
func.func @laid_out_by_part(%t: tuple<i32, i8> {mhlo.layout_mode = "({},{})"}) -> tuple<i32, i8> {
  return %t : tuple<i32, i8>
}

// -----

func.func private @first_of(%t: tuple<i32, i8>) -> i32 {
  %r = "stablehlo.get_tuple_element"(%t) {index = 0 : i32} : (tuple<i32, i8>) -> i32
  return %r : i32
}
func.func @chooses_function(%c: i1, %t: tuple<i32, i8>) -> i32 {
  %f = func.constant @first_of : (tuple<i32, i8>) -> i32
  %g = arith.select %c, %f, %f : (tuple<i32, i8>) -> i32
  %held = "stablehlo.tuple"(%g) : ((tuple<i32, i8>) -> i32) -> tuple<(tuple<i32, i8>) -> i32>
  %h = "stablehlo.get_tuple_element"(%held) {index = 0 : i32} : (tuple<(tuple<i32, i8>) -> i32>) -> ((tuple<i32, i8>) -> i32)
  %r = func.call_indirect %h(%t) : (tuple<i32, i8>) -> i32
  return %r : i32
}

// -----

// Nothing has verified these.
// PIPELINE: assay-flatten-tuples{tuple-op=other.pack get-op=other.unpack}
func.func @packs_badly(%a: i32, %b: i8, %t: tuple<i32, i8>) -> (i32, i8, i32, i32, tuple<i32>, i32) {
  %good = "other.pack"(%a, %b) : (i32, i8) -> tuple<i32, i8>
  %short = "other.pack"(%a) : (i32) -> tuple<i32, i8>
  %first = "other.unpack"(%good) {index = 0 : i32} : (tuple<i32, i8>) -> i32
  %missing = "other.unpack"(%short) {index = 1 : i32} : (tuple<i32, i8>) -> i8
  %beyond = "other.unpack"(%t) {index = 2 : i32} : (tuple<i32, i8>) -> i32
  %mistyped = "other.unpack"(%t) {index = 1 : i32} : (tuple<i32, i8>) -> i32
  %pair:2 = "other.pack"(%a) : (i32) -> (tuple<i32>, i32)
  %nothing = "other.unpack"() {index = 0 : i32} : () -> i32
  return %first, %missing, %beyond, %mistyped, %pair#0, %nothing : i32, i8, i32, i32, tuple<i32>, i32
}

// -----

func.func @takes_unmarked(%t: tuple<i32, i8> {mhlo.sharding = "replicated"}) -> tuple<i32, i8> {
  return %t : tuple<i32, i8>
}

// -----

// PIPELINE: assay-flatten-tuples{tuple-op=other.pack get-op=other.unpack}
func.func @unpacks_badly(%a: i32, %t: tuple<i32>) -> (i32, i32, i32, tuple<i32>) {
  %scalar = "other.unpack"(%a) {index = 0 : i32} : (i32) -> i32
  %nowhere = "other.unpack"(%t) : (tuple<i32>) -> i32
  %held = "other.pack"(%a) ({
    "other.done"() : () -> ()
  }) : (i32) -> tuple<i32>
  %r = "other.unpack"(%held) {index = 0 : i32} : (tuple<i32>) -> i32
  "other.holder"() ({
    %last = "other.pack"(%a) : (i32) -> tuple<i32>
  }) : () -> ()
  return %scalar, %nowhere, %r, %held : i32, i32, i32, tuple<i32>
}

// -----

// None of these can be tuple ops.
// PIPELINE: assay-flatten-tuples{tuple-op=func.return get-op=other.unpack}
// PIPELINE: assay-flatten-tuples{tuple-op=ub.poison get-op=other.unpack}
// PIPELINE: assay-flatten-tuples{tuple-op=arith.addi get-op=other.unpack}
// PIPELINE: assay-flatten-tuples{tuple-op=arith.extsi get-op=other.unpack}
// PIPELINE: assay-flatten-tuples{tuple-op=arith.pack get-op=other.unpack}
// PIPELINE: assay-flatten-tuples{tuple-op=other.pack get-op=arith.extsi}
// PIPELINE: assay-flatten-tuples{record=true},assay-retuple{tuple-op=arith.pack get-op=other.unpack}
func.func @has_no_family(%t: tuple<i32>) -> tuple<i32> {
  return %t : tuple<i32>
}

// -----

func.func @listed_but_misshapen(%c: i1, %t: tuple<i32>) -> (tuple<i32>, tuple<i32>, tuple<i32>, tuple<i32>, tuple<i32>, tuple<i32>) {
  %0 = "stablehlo.optimization_barrier"(%t) ({
    "stablehlo.return"(%t) : (tuple<i32>) -> ()
  }) : (tuple<i32>) -> tuple<i32>
  %1 = "stablehlo.if"(%c) : (i1) -> tuple<i32>
  %2 = "stablehlo.if"(%c) ({
    "stablehlo.return"(%t) : (tuple<i32>) -> ()
  ^second:
    "stablehlo.return"(%t) : (tuple<i32>) -> ()
  }) : (i1) -> tuple<i32>
  %3 = "stablehlo.if"(%c) ({
  ^empty:
  }) : (i1) -> tuple<i32>
  %4 = "stablehlo.if"(%c) ({
    %given = "stablehlo.return"(%t) : (tuple<i32>) -> i32
  }) : (i1) -> tuple<i32>
  %5 = "stablehlo.case"(%c) ({
  ^bb0(%given: i32):
    "stablehlo.return"(%t) : (tuple<i32>) -> ()
  }) : (i1) -> tuple<i32>
  return %0, %1, %2, %3, %4, %5 : tuple<i32>, tuple<i32>, tuple<i32>, tuple<i32>, tuple<i32>, tuple<i32>
}

// -----

func.func @in_one_lane(%lane: index, %t: tuple<i32>) -> tuple<i32> {
  %r = gpu.warp_execute_on_lane_0(%lane)[32] args(%t : tuple<i32>) -> (tuple<i32>) {
  ^bb0(%given: tuple<i32>):
    gpu.yield %given : tuple<i32>
  }
  return %r : tuple<i32>
}

// -----

func.func @tagged_choice(%c: i1, %t: tuple<i32, i8>, %u: tuple<i32, i8>) -> tuple<i32, i8> {
  %r = arith.select %c, %t, %u {other.tag} : tuple<i32, i8>
  cf.cond_br %c, ^join(%r : tuple<i32, i8>), ^join(%u : tuple<i32, i8>)
^join(%s: tuple<i32, i8>):
  return %s : tuple<i32, i8>
}

// -----

func.func @replicated(%t: tuple<i32, i8> {mhlo.parameter_replication = [true, false]},
                      %u: tuple<i32, i8> {mhlo.parameter_replication = [true]}) {
  return
}
func.func @replicated_thrice(%t: tuple<i32, i8> {mhlo.parameter_replication = [true, false, true]}) {
  return
}
func.func @replicated_by_word(%t: tuple<i32, i8> {mhlo.parameter_replication = "all"}) {
  return
}
func.func @sharded_by_half(%t: tuple<i32, i8> {mhlo.sharding = "{replicated"}) {
  return
}
func.func @result_sharded_once(%t: tuple<i32, i8>) -> (tuple<i32, i8> {mhlo.sharding = "{{replicated}}"}) {
  return %t : tuple<i32, i8>
}

// -----

func.func private @sharded_at_call(%t: tuple<i32, i8>) {
  return
}
func.func @shards_call(%t: tuple<i32, i8>) {
  call @sharded_at_call(%t) {arg_attrs = [{mhlo.sharding = "{{replicated}}"}]} : (tuple<i32, i8>) -> ()
  return
}

// -----

// PIPELINE: assay-flatten-tuples
// PIPELINE: assay-flatten-tuples{signatures=false}
func.func private @takes_function((tuple<i32>) -> i32) -> ((tuple<i8>) -> i8)
func.func @function_from_stranger(%f: (tuple<i32>) -> i32, %g: (tuple<i16>) -> i16) {
  "other.use"(%f, %f) : ((tuple<i32>) -> i32, (tuple<i32>) -> i32) -> ()
  %h = "other.give"() : () -> ((tuple<i32>) -> i32)
  return
}

// -----

func.func @function_as_argument(%f: (tuple<i32>) -> i32) {
  "other.use"(%f) : ((tuple<i32>) -> i32) -> ()
  return
}
func.func @same_type_elsewhere(%f: (tuple<i32>) -> i32, %t: tuple<i32>) -> i32 {
  %r = func.call_indirect %f(%t) : (tuple<i32>) -> i32
  return %r : i32
}

// -----

// Each user gets a tuple of its own, with all that is in it.
func.func @rebuilt_for_strangers(%t: tuple<tuple<i32>, i8>, %c: i1) {
  %a = arith.constant 1 : i32
  %own = "stablehlo.tuple"(%a) : (i32) -> tuple<i32>
  "other.use"(%t) : (tuple<tuple<i32>, i8>) -> ()
  scf.if %c {
    "other.use"(%t, %t, %own) : (tuple<tuple<i32>, i8>, tuple<tuple<i32>, i8>, tuple<i32>) -> ()
  }
  return
}

// -----

// The ops are written in another order than they run in.
func.func @cancels_backwards(%a: i32) -> i32 {
  %given = "other.give"() : () -> tuple<tuple<i32>>
  cf.br ^first
^last:
  %r = "stablehlo.get_tuple_element"(%inner_again) {index = 0 : i32} : (tuple<i32>) -> i32
  %whole = "stablehlo.tuple"(%part_again) : (tuple<i32>) -> tuple<tuple<i32>>
  "other.use"(%whole) : (tuple<tuple<i32>>) -> ()
  return %r : i32
^first:
  %inner = "stablehlo.tuple"(%a) : (i32) -> tuple<i32>
  %outer = "stablehlo.tuple"(%inner) : (tuple<i32>) -> tuple<tuple<i32>>
  %inner_again = "stablehlo.get_tuple_element"(%outer) {index = 0 : i32} : (tuple<tuple<i32>>) -> tuple<i32>
  %part = "stablehlo.get_tuple_element"(%given) {index = 0 : i32} : (tuple<tuple<i32>>) -> tuple<i32>
  %leaf = "stablehlo.get_tuple_element"(%part) {index = 0 : i32} : (tuple<i32>) -> i32
  %part_again = "stablehlo.tuple"(%leaf) : (i32) -> tuple<i32>
  cf.br ^last
}

// -----

func.func @defined_by_itself(%a: i32) -> i32 {
  return %a : i32
^never:
  %t = "stablehlo.tuple"(%r) : (i32) -> tuple<i32>
  %r = "stablehlo.get_tuple_element"(%t) {index = 0 : i32} : (tuple<i32>) -> i32
  return %r : i32
}

// -----

// PIPELINE: assay-flatten-tuples{record=true}
// PIPELINE: assay-flatten-tuples{record=true},assay-retuple
func.func @of_mhlo(%t: tuple<i32, i8> {other.tag}) -> tuple<i8> {
  %given = "other.give"() : () -> tuple<i8>
  %b = "mhlo.get_tuple_element"(%given) {index = 0 : i32} : (tuple<i8>) -> i8
  %c = "mhlo.get_tuple_element"(%t) {index = 1 : i32} : (tuple<i32, i8>) -> i8
  %sum = arith.addi %b, %c : i8
  %r = "mhlo.tuple"(%sum) : (i8) -> tuple<i8>
  return %r : tuple<i8>
}

// -----

// Records that other passes have outdated.
// PIPELINE: assay-retuple
func.func @record_of_other_type(%a: i32) attributes {assay.tuple_type = (tuple<i8>) -> ()} {
  return
}
func.func @record_of_no_type(%a: i32) attributes {assay.tuple_type = i32} {
  return
}
func.func @record_of_function(%a: i32) attributes {assay.tuple_type = (tuple<() -> ()>) -> ()} {
  return
}
func.func @record_of_stranger_exit(%a: i32) -> i32 attributes {assay.tuple_type = (tuple<i32>) -> i32} {
  "other.return"(%a) : (i32) -> ()
}
func.func @records_inside(%c: i1, %f: () -> (), %a: i32) -> i32 {
  %g = arith.select %c, %f, %f {assay.tuple_type = () -> tuple<() -> ()>} : () -> ()
  %h = arith.select %c, %f, %f {assay.tuple_type = () -> (() -> (), tuple<>)} : () -> ()
  %sum = arith.addi %a, %a {assay.tuple_type = () -> tuple<i32>} : i32
  cf.br ^next(%sum : i32)
^next(%b: i32):
  %r = arith.addi %b, %b {assay.tuple_block = (tuple<i32>) -> ()} : i32
  return %r : i32
}

// -----

// PIPELINE: assay-retuple
func.func @named_after_flattening(%a: i32 {tf.aliasing_output = 2}, %b: i32 {tf.aliasing_output = 7}) -> (i32, i32, i32)
    attributes {assay.tuple_type = (i32, i32) -> (tuple<i32, i32>, i32)} {
  return %a, %b, %a : i32, i32, i32
}
func.func @record_of_nothing_new(%a: i32) attributes {assay.tuple_type = (i32) -> ()} {
  return
}

// -----

// PIPELINE: assay-flatten-tuples{tuple-op=pack get-op=other.unpack}
// PIPELINE: assay-flatten-tuples{tuple-op=other. get-op=other.unpack}
func.func @has_misspelt_family(%t: tuple<i32>) {
  return
}

// -----

func.func @defined_too_late(%c: i1, %a: i32) {
  return
^never:
  %t = "stablehlo.tuple"(%late) : (i32) -> tuple<i32>
  cf.br ^nor_this
^nor_this:
  %late = scf.execute_region -> i32 {
    %r = "stablehlo.get_tuple_element"(%t) {index = 0 : i32} : (tuple<i32>) -> i32
    scf.yield %r : i32
  }
  %part = "stablehlo.get_tuple_element"(%whole) {index = 0 : i32} : (tuple<i32>) -> i32
  %whole = scf.execute_region -> tuple<i32> {
    %again = "stablehlo.tuple"(%part) : (i32) -> tuple<i32>
    scf.yield %again : tuple<i32>
  }
  return
}

// -----

"other.graph"() ({
  %t = "stablehlo.tuple"(%r) : (i32) -> tuple<i32>
  %r = "stablehlo.get_tuple_element"(%t) {index = 0 : i32} : (tuple<i32>) -> i32
  "other.use"(%r) : (i32) -> ()
}) : () -> ()

// -----

// Only a declaration has a value of function type.
func.func private @declares_function_argument((tuple<i32>) -> ())

// -----

func.func private @declares_function_result() -> ((tuple<i32>) -> ())

// -----

// The op that names the function is rebuilt before the function is reached.
func.func @names_later_function(%c: i1, %t: tuple<i32>) -> tuple<i32> {
  %r = "stablehlo.optimization_barrier"(%t) {other.callee = @later_function} : (tuple<i32>) -> tuple<i32>
  return %r : tuple<i32>
}
func.func private @later_function(%t: tuple<i32>) {
  return
}

// -----

// PIPELINE: assay-retuple
func.func private @record_of_named(%a: i32) attributes {assay.tuple_type = (tuple<i32>) -> ()} {
  return
}
func.func @names_recorded() attributes {other.callee = @record_of_named} {
  return
}

// -----

// Records of what was never flattened, or only in its results.
// PIPELINE: assay-retuple
func.func private @recorded_as_it_is(%a: i32) attributes {assay.tuple_type = (i32) -> ()} {
  return
}
func.func @passes_recorded_on() {
  %f = func.constant @recorded_as_it_is : (i32) -> ()
  "other.use"(%f) : ((i32) -> ()) -> ()
  return
}
func.func @half_recorded(%t: tuple<i8, i8>, %a: i32) -> i32 attributes {assay.tuple_type = (tuple<i8, i8>, i32) -> tuple<i32>} {
  %r = arith.addi %a, %a : i32
  return %r : i32
}
