// WANT: finding
// The second module assumes 16 bytes and segfaults in mlir-runner; the original gives 2.
llvm.mlir.global external @g(dense<1.0> : tensor<8xf32>) {alignment = 64} : !llvm.array<8 x f32>
llvm.func @main() -> f32 {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %p = llvm.getelementptr %g[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %v = llvm.load %p {alignment = 4} : !llvm.ptr -> vector<4xf32>
  %w = llvm.fadd %v, %v : vector<4xf32>
  llvm.store %w, %p {alignment = 4} : vector<4xf32>, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> f32
  llvm.return %r : f32
}
// -----
llvm.mlir.global external @g(dense<1.0> : tensor<8xf32>) {alignment = 64} : !llvm.array<8 x f32>
llvm.func @main() -> f32 {
  %g = llvm.mlir.addressof @g : !llvm.ptr
  %p = llvm.getelementptr %g[1] : (!llvm.ptr) -> !llvm.ptr, f32
  %v = llvm.load %p : !llvm.ptr -> vector<4xf32>
  %w = llvm.fadd %v, %v : vector<4xf32>
  llvm.store %w, %p : vector<4xf32>, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> f32
  llvm.return %r : f32
}
