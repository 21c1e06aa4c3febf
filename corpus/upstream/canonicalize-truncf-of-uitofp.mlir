// FORMAT: 1
// A conversion and a truncation become one conversion, which rounds otherwise.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: TruncFUIToFPToUIToFP
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<-2> : vector<i32>]
// EXPECTED: nan
// ACTUAL: 4294967296
module {
  func.func @main(%arg0: vector<i32>) -> vector<f8E8M0FNU> {
    %0 = arith.uitofp %arg0 : vector<i32> to vector<f16>
    %1 = arith.truncf %0 : vector<f16> to vector<f8E8M0FNU>
    return %1 : vector<f8E8M0FNU>
  }
}
