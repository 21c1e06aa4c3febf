// FORMAT: 1
// PIPELINE: planted-cse-call
// KIND: wrong-result
// WHY: differs
// PASS: planted-cse-call
// REASON: @f3: the sequence of prints and external calls differs
// ENTRY: f3
// INPUTS: []
// EXPECTED: call @ext5;call @ext5;
// ACTUAL: call @ext5;
module {
  func.func private @ext5()
  func.func @f3() {
    call @ext5() : () -> ()
    call @ext5() : () -> ()
    return
  }
}
