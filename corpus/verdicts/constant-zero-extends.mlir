// FORMAT: 1
// RESULT: 256
// Unsigned and i1 attributes of llvm constants extend with zeros.
llvm.func @main() -> i32 {
  %a = llvm.mlir.constant(255 : ui8) : i32
  %b = llvm.mlir.constant(true) : i32
  %s = llvm.add %a, %b : i32
  llvm.return %s : i32
}
