// FORMAT: 1
// The wrapper must not divide before the call that would end the program.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 4
func.func private @exit(i32)
func.func private @f(%n: index, %k: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %bad = arith.cmpi eq, %k, %c0 : index
  scf.if %bad {
    %status = arith.constant 3 : i32
    func.call @exit(%status) : (i32) -> ()
  }
  %size = arith.divui %n, %k : index
  %t = tensor.empty(%size) : tensor<?xf32>
  return %t : tensor<?xf32>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %t = call @f(%c8, %c2) : (index, index) -> tensor<?xf32>
  %size = tensor.dim %t, %c0 : tensor<?xf32>
  %result = arith.index_cast %size : index to i64
  return %result : i64
}
