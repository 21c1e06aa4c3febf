// FORMAT: 1
// The core loses one allocation to its out-parameter, and gains one for the tensor, whose size the call may guard.
// PIPELINE: assay-dps-wrap{memrefs=true}
// EXPECT: pass
func.func private @guard()
func.func @main(%from: memref<i32>, %x: i32, %n: index) -> (memref<i32>, tensor<?xi32>) {
  %size = arith.remui %n, %n : index
  %splat = tensor.splat %x[%size] : tensor<?xi32>
  call @guard() : () -> ()
  %copy = memref.alloc() : memref<i32>
  memref.copy %from, %copy : memref<i32> to memref<i32>
  return %copy, %splat : memref<i32>, tensor<?xi32>
}
