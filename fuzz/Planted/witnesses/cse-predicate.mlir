// FORMAT: 1
// PIPELINE: planted-cse-predicate
// KIND: wrong-result
// WHY: differs
// PASS: planted-cse-predicate
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : index]
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @main(%arg0: index) -> i1 {
    %c0 = arith.constant 0 : index
    %0 = arith.cmpi ne, %c0, %arg0 : index
    %1 = arith.cmpi eq, %c0, %arg0 : index
    %2 = arith.andi %0, %1 : i1
    return %2 : i1
  }
}
