// FORMAT: 1
// An llvm.intr.memcpy becomes a load that assumes the alignment of its type.
// EXPECT: known-fault
// PIPELINE: mem2reg
// KIND: undefined-behavior
// WHY: undefined misaligned
// PASS: mem2reg
// REASON: @main: misaligned: the address is no multiple of 8
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: a defined run
// ACTUAL: misaligned: the address is no multiple of 8
module {
  func.func @main(%arg0: i32) {
    %0 = llvm.alloca %arg0 x !llvm.struct<(i32, f32, i64)> : (i32) -> !llvm.ptr
    %1 = llvm.mlir.constant(16 : i32) : i32
    %2 = llvm.alloca %arg0 x !llvm.array<4 x i32> : (i32) -> !llvm.ptr
    "llvm.intr.memcpy"(%0, %2, %1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
    return
  }
}
