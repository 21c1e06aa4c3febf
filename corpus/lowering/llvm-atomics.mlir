// FORMAT: 1
// Atomic updates that LLVM has, products that it has not, and a region with control flow on floats.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 54
memref.global "private" @count : memref<i64> = dense<5>
func.func @main() -> i64 {
  %two = arith.constant 2 : i64
  %half = arith.constant 0.5 : f32
  %start = arith.constant 24.0 : f32
  %n = memref.get_global @count : memref<i64>
  %five = memref.atomic_rmw addi %two, %n[] : (i64, memref<i64>) -> i64
  %seven = memref.atomic_rmw muli %five, %n[] : (i64, memref<i64>) -> i64
  %f = memref.alloca() : memref<f32>
  memref.store %start, %f[] : memref<f32>
  %was = memref.atomic_rmw mulf %half, %f[] : (f32, memref<f32>) -> f32
  %twelve = memref.generic_atomic_rmw %f[] : memref<f32> {
  ^bb0(%current: f32):
    %less = arith.cmpf olt, %current, %was : f32
    %new = scf.if %less -> f32 {
      scf.yield %half : f32
    } else {
      scf.yield %current : f32
    }
    memref.atomic_yield %new : f32
  }
  %x = memref.load %n[] : memref<i64>
  %h = memref.load %f[] : memref<f32>
  %six = arith.mulf %twelve, %h : f32
  %y = arith.fptosi %six : f32 to i64
  %z = arith.muli %y, %two : i64
  %s = arith.addi %x, %seven : i64
  %r = arith.addi %s, %z : i64
  return %r : i64
}
