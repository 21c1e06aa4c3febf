// FORMAT: 1
// As patterns, the rules do not see this use of the global.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
memref.global @count : memref<i32> = dense<0>
func.func @skip(%x: i32) -> i32 {
  return %x : i32
^never:
  %m = memref.get_global @count : memref<i32>
  %y = memref.load %m[] : memref<i32>
  return %y : i32
}
