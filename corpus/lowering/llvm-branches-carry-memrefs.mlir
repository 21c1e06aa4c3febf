// FORMAT: 1
// Memrefs pass through a select, a switch, block arguments, memory and another memory space.
// One block is unreachable, and blocks are not written in the order in which they run.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 10
memref.global "private" constant @spread : memref<3xi64, strided<[-2], offset: 5>> = dense<[5, 6, 7]>
memref.global "private" @cell : memref<memref<?xi64, strided<[?], offset: ?>>> = uninitialized
func.func private @rankInSpace(%u: memref<*xi64>, %dim: index) -> index {
  %moved = memref.memory_space_cast %u : memref<*xi64> to memref<*xi64, 1>
  %n = memref.dim %moved, %dim : memref<*xi64, 1>
  return %n : index
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %true = arith.constant true
  %key = arith.constant 4 : i32
  %g = memref.get_global @spread : memref<3xi64, strided<[-2], offset: 5>>
  %a = memref.cast %g : memref<3xi64, strided<[-2], offset: 5>> to memref<?xi64, strided<[?], offset: ?>>
  %none = ub.poison : memref<?xi64, strided<[?], offset: ?>>
  %m = arith.select %true, %a, %none : memref<?xi64, strided<[?], offset: ?>>
  cf.assert %true, "never printed"
  cf.switch %key : i32, [default: ^store(%none : memref<?xi64, strided<[?], offset: ?>>), 4: ^store(%m : memref<?xi64, strided<[?], offset: ?>>)]
^load:
  %back = memref.load %cell[] : memref<memref<?xi64, strided<[?], offset: ?>>>
  %far = memref.memory_space_cast %back : memref<?xi64, strided<[?], offset: ?>> to memref<?xi64, strided<[?], offset: ?>, 1>
  %x = memref.load %far[%c2] : memref<?xi64, strided<[?], offset: ?>, 1>
  %u = memref.cast %back : memref<?xi64, strided<[?], offset: ?>> to memref<*xi64>
  %n = call @rankInSpace(%u, %c0) : (memref<*xi64>, index) -> index
  %y = arith.index_cast %n : index to i64
  %r = arith.addi %x, %y : i64
  return %r : i64
^store(%chosen: memref<?xi64, strided<[?], offset: ?>>):
  %cell = memref.get_global @cell : memref<memref<?xi64, strided<[?], offset: ?>>>
  memref.store %chosen, %cell[] : memref<memref<?xi64, strided<[?], offset: ?>>>
  cf.br ^load
^unreachable:
  cf.br ^load
}
