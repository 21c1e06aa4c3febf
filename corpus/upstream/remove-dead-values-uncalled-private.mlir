// FORMAT: 1
// A private helper has no callers, so a liveness analysis sees all its arguments as dead,
// although one is the bound of a loop that contains a call and therefore stays.
// PIPELINE: remove-dead-values
// EXPECT: known-fault
// KIND: crash
// PASS: remove-dead-values
// RESULT: 12
func.func @tick() {
  return
}
func.func private @leftover(%buf: memref<?xi64>, %n: index, %v: i64) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    func.call @tick() : () -> ()
    memref.store %v, %buf[%i] : memref<?xi64>
  }
  return
}
func.func @main() -> i64 {
  %r = arith.constant 12 : i64
  return %r : i64
}
