// FORMAT: 1
// Unranked descriptors are swapped by an scf.while, chosen by a reduction, and leave a region with two
// exits. A region that never ends is not entered.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 124
!u = memref<*xi64>
func.func private @same(%u: !u) -> !u {
  return %u : !u
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %row = memref.alloca() : memref<4xi64>
  %grid = memref.alloca() : memref<2x3xi64>
  %a = memref.cast %row : memref<4xi64> to !u
  %b = memref.cast %grid : memref<2x3xi64> to !u
  %swapped:3 = scf.while (%i = %c0, %x = %a, %y = %b) : (index, !u, !u) -> (index, !u, !u) {
    %more = arith.cmpi slt, %i, %c3 : index
    scf.condition(%more) %i, %x, %y : index, !u, !u
  } do {
  ^trip(%i: index, %x: !u, %y: !u):
    %next = arith.addi %i, %c1 : index
    %copy = func.call @same(%y) : (!u) -> !u
    scf.yield %next, %copy, %x : index, !u, !u
  }
  %deepest = scf.parallel (%i, %j) = (%c0, %c0) to (%c3, %c3) step (%c1, %c1) init (%a) -> !u {
    %isFirst = arith.cmpi eq, %i, %c0 : index
    %either = arith.select %isFirst, %b, %a : !u
    %term = func.call @same(%either) : (!u) -> !u
    scf.reduce(%term : !u) {
    ^combine(%x: !u, %y: !u):
      %xRank = memref.rank %x : !u
      %yRank = memref.rank %y : !u
      %keep = arith.cmpi sge, %xRank, %yRank : index
      %deeper = arith.select %keep, %x, %y : !u
      scf.reduce.return %deeper : !u
    }
  }
  %three = arith.cmpi eq, %swapped#0, %c3 : index
  %last = scf.execute_region -> !u {
    cf.cond_br %three, ^done, ^stuck
  ^stuck:
    %never = scf.execute_region -> !u {
      cf.br ^again
    ^again:
      cf.br ^again
    }
    scf.yield %never : !u
  ^done:
    scf.yield %swapped#2 : !u
  }
  %rank = memref.rank %last : !u
  %rows = memref.dim %deepest, %c0 : !u
  %length = memref.dim %last, %c0 : !u
  %digits = affine.apply affine_map<(a, b, c) -> (a * 100 + b * 10 + c)>(%rank, %rows, %length)
  %result = arith.index_cast %digits : index to i64
  return %result : i64
}
