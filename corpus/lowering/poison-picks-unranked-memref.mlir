// FORMAT: 1
// A choice by poison is poison, and handing that on is defined. The descriptor is copied on the way.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 4
func.func private @pick(%a: memref<*xi32>, %b: memref<*xi32>) -> memref<*xi32> {
  %which = ub.poison : i1
  %picked = arith.select %which, %a, %b : memref<*xi32>
  return %picked : memref<*xi32>
}
func.func @main() -> i64 {
  %row = memref.alloca() : memref<2xi32>
  %table = memref.alloca() : memref<2x2xi32>
  %a = memref.cast %row : memref<2xi32> to memref<*xi32>
  %b = memref.cast %table : memref<2x2xi32> to memref<*xi32>
  %unused = call @pick(%a, %b) : (memref<*xi32>, memref<*xi32>) -> memref<*xi32>
  %r = arith.constant 4 : i64
  return %r : i64
}
