// WANT: pass
// The undef bits are masked off, so the second module is x & 15 (opt -O2 agrees).
llvm.func @f(%x: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %lo = llvm.mlir.constant(15 : i8) : i8
  %r = llvm.and %x, %lo : i8
  llvm.return %r : i8
}
// -----
llvm.func @f(%x: i8) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %lo = llvm.mlir.constant(15 : i8) : i8
  %hi = llvm.mlir.constant(-16 : i8) : i8
  %u = llvm.mlir.undef : i8
  %kept = llvm.and %u, %hi : i8
  %new = llvm.and %x, %lo : i8
  %both = llvm.or %kept, %new : i8
  %r = llvm.and %both, %lo : i8
  llvm.return %r : i8
}
