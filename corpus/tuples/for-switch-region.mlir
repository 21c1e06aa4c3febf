// FORMAT: 1
// A nested tuple with an empty member goes through scf.for, scf.index_switch and scf.execute_region.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
// RESULT: 8
!in = tuple<i64, tuple<>>
!t = tuple<!in, i64>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1 : i64
  %two = arith.constant 2 : i64
  %e = "stablehlo.tuple"() : () -> tuple<>
  %i0 = "stablehlo.tuple"(%one, %e) : (i64, tuple<>) -> !in
  %t0 = "stablehlo.tuple"(%i0, %two) : (!in, i64) -> !t
  %out = scf.for %i = %c0 to %c4 step %c1 iter_args(%t = %t0) -> !t {
    %n = scf.index_switch %i -> !t
    case 2 {
      scf.yield %t : !t
    }
    default {
      %r = scf.execute_region -> !t {
        %in = "stablehlo.get_tuple_element"(%t) {index = 0 : i32} : (!t) -> !in
        %a = "stablehlo.get_tuple_element"(%in) {index = 0 : i32} : (!in) -> i64
        %b = "stablehlo.get_tuple_element"(%t) {index = 1 : i32} : (!t) -> i64
        %s = arith.addi %a, %b : i64
        %j = "stablehlo.tuple"(%b, %e) : (i64, tuple<>) -> !in
        %u = "stablehlo.tuple"(%j, %s) : (!in, i64) -> !t
        cf.br ^out(%u : !t)
      ^out(%v: !t):
        scf.yield %v : !t
      }
      scf.yield %r : !t
    }
    scf.yield %n : !t
  }
  %r = "stablehlo.get_tuple_element"(%out) {index = 1 : i32} : (!t) -> i64
  return %r : i64
}
