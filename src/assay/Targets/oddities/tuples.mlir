// Tuples in places where they can only partly be taken apart.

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

// With `tuple-op=other.pack`, nothing has verified these.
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
