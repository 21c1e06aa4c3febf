// FORMAT: 1
// A slot holds a scalable vector.
// EXPECT: known-fault
// PIPELINE: mem2reg
// KIND: crash
// WHY: crashed LLVM Cannot implicitly convert a scalable size t
// PASS: mem2reg
// REASON: SIGABRT: LLVM ERROR: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGABRT: LLVM ERROR: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`
module {
  func.func @main() {
    %c1_i32 = arith.constant 1 : i32
    %0 = llvm.alloca %c1_i32 x vector<[1]xi32> : (i32) -> !llvm.ptr
    %cst = arith.constant dense<0> : vector<[1]xi32>
    llvm.store %cst, %0 : vector<[1]xi32>, !llvm.ptr
    return
  }
}
