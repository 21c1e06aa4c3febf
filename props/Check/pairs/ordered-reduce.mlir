// WANT: finding
// Without reassoc the sum is sequential, so reversing the lanes changes it.
llvm.func @f(%s: f32, %v: vector<4xf32>) -> f32 {
  %r = "llvm.intr.vector.reduce.fadd"(%s, %v) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  llvm.return %r : f32
}
// -----
llvm.func @f(%s: f32, %v: vector<4xf32>) -> f32 {
  %w = llvm.shufflevector %v, %v [3, 2, 1, 0] : vector<4xf32>
  %r = "llvm.intr.vector.reduce.fadd"(%s, %w) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
  llvm.return %r : f32
}
