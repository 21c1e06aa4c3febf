// FORMAT: 1
// PIPELINE: planted-dead-call
// KIND: wrong-result
// WHY: differs
// PASS: planted-dead-call
// REASON: @main: the sequence of prints and external calls differs
// ENTRY: main
// INPUTS: []
// EXPECTED: call @opaque;
// ACTUAL: nothing
module {
  func.func private @opaque()
  func.func private @f1() {
    call @opaque() : () -> ()
    return
  }
  func.func @main() {
    call @f1() : () -> ()
    return
  }
}
