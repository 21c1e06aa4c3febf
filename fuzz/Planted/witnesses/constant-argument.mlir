// FORMAT: 1
// PIPELINE: planted-constant-argument
// KIND: wrong-result
// WHY: differs
// PASS: planted-constant-argument
// REASON: @main: the sequence of prints and external calls differs
// ENTRY: main
// INPUTS: []
// EXPECTED: call @f3 1;call @f3 0;
// ACTUAL: call @f3 1;call @f3 1;
module {
  func.func private @f3(index)
  func.func @main() {
    %c1 = arith.constant 1 : index
    call @f2(%c1) : (index) -> ()
    %c0 = arith.constant 0 : index
    call @f2(%c0) : (index) -> ()
    return
  }
  func.func private @f2(%arg0: index) {
    call @f3(%arg0) : (index) -> ()
    return
  }
}
