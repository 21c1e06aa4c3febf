// FORMAT: 1
// The bound of create_mask is cut to 32 bits before it is clamped.
// PIPELINE: convert-vector-to-llvm
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-vector-to-llvm
// RESULT: 15
func.func private @f(%n: index) -> i64 {
  %m = vector.create_mask %n : vector<4xi1>
  %w = arith.constant dense<[1, 2, 4, 8]> : vector<4xi64>
  %z = arith.constant dense<0> : vector<4xi64>
  %s = arith.select %m, %w, %z : vector<4xi1>, vector<4xi64>
  %r = vector.reduction <add>, %s : vector<4xi64> into i64
  return %r : i64
}
func.func @main() -> i64 {
  %n = arith.constant 4294967297 : index
  %r = call @f(%n) : (index) -> i64
  return %r : i64
}
