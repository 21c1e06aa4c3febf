// FORMAT: 1
// An scf.if is moved into the body of an scf.while, away from a value that it yields.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify operand does not dominate this use
// PATTERN: WhileMoveIfDown
// PASS: canonicalize
// REASON: operand #0 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #0 does not dominate this use
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = scf.while (%arg1 = %arg0) : (i32) -> i1 {
      %1 = arith.cmpi eq, %arg0, %arg1 : i32
      %2 = scf.if %1 -> (i1) {
        scf.yield %1 : i1
      } else {
        scf.yield %1 : i1
      }
      scf.condition(%1) %2 : i1
    } do {
    ^bb0(%arg1: i1):
      %1 = arith.extsi %arg1 : i1 to i32
      scf.yield %1 : i32
    }
    return %0 : i1
  }
}
