// FORMAT: 1
// Private symbols have the names of C functions that the lowered code calls. The call of libm's
// erfcf must not reach the module's own, which has the same type.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 127
memref.global "private" constant @malloc : memref<i64> = dense<100>
func.func private @free(%x: i64) -> i64 {
  %twice = arith.addi %x, %x : i64
  return %twice : i64
}
func.func private @erfcf(%x: f32) -> f32 {
  %seven = arith.constant 7.0 : f32
  %product = arith.mulf %x, %seven : f32
  return %product : f32
}
func.func @main() -> i64 {
  %ten = arith.constant 10 : i64
  %zero = arith.constant 0.0 : f32
  %cell = memref.alloc() : memref<f32>
  memref.store %zero, %cell[] : memref<f32>
  %x = memref.load %cell[] : memref<f32>
  memref.dealloc %cell : memref<f32>
  %one = math.erfc %x : f32
  %real = call @erfcf(%one) : (f32) -> f32
  %seven = arith.fptosi %real : f32 to i64
  %twenty = call @free(%ten) : (i64) -> i64
  %global = memref.get_global @malloc : memref<i64>
  %hundred = memref.load %global[] : memref<i64>
  %part = arith.addi %seven, %twenty : i64
  %sum = arith.addi %part, %hundred : i64
  return %sum : i64
}
