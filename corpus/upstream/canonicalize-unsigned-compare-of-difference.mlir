// FORMAT: 1
// a - b <= 0 becomes a <= b, for an unsigned index.cmp too.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: unnamed pattern of index.cmp
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : index, 2 : index]
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @main(%arg0: index, %arg1: index) -> i1 {
    %0 = index.sub %arg1, %arg0
    %idx0 = index.constant 0
    %1 = index.cmp ule(%0, %idx0)
    return %1 : i1
  }
}
