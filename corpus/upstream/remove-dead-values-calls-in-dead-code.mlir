// FORMAT: 1
// Invalid IR (null operand found): calls to a storing function sit in a never-taken branch and a zero-trip loop.
// PIPELINE: remove-dead-values
// EXPECT: known-fault
// KIND: invalid-ir
// PASS: remove-dead-values
// REASON: null operand found
// RESULT: 1
module {
  func.func private @f0(%arg0: i64, %arg1: i64, %arg2: memref<24xi64>, %arg3: memref<24xi64>) -> (i64, i64) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c1_0 = arith.constant 1 : index
    scf.for %arg4 = %c0 to %c1 step %c1_0 {
      %subview = memref.subview %arg3[0] [8] [2] : memref<24xi64> to memref<8xi64, strided<[2]>>
      %c1_1 = arith.constant 1 : index
      affine.store %arg0, %subview[%c1_1] : memref<8xi64, strided<[2]>>
    }
    return %arg0, %arg0 : i64, i64
  }
  func.func @main() -> i64 {
    %alloc = memref.alloc() : memref<24xi64>
    %alloc_0 = memref.alloc() : memref<24xi64>
    %alloc_1 = memref.alloc() : memref<24xi64>
    %c1_i64 = arith.constant 1 : i64
    %0 = arith.cmpi slt, %c1_i64, %c1_i64 : i64
    %1 = scf.if %0 -> (i64) {
      %c1_i64_5 = arith.constant 1 : i64
      %2:2 = func.call @f0(%c1_i64_5, %c1_i64_5, %alloc, %alloc_1) : (i64, i64, memref<24xi64>, memref<24xi64>) -> (i64, i64)
      scf.yield %c1_i64 : i64
    } else {
      %c128_i64 = arith.constant 128 : i64
      scf.yield %c128_i64 : i64
    }
    %c1_i64_2 = arith.constant 1 : i64
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c1_3 = arith.constant 1 : index
    scf.for %arg0 = %c0 to %c1 step %c1_3 {
      %2 = arith.cmpi sle, %c1_i64_2, %1 : i64
      %3 = scf.if %2 -> (i64) {
        %c9223372036854775807_i64 = arith.constant 9223372036854775807 : i64
        %4:2 = func.call @f0(%c9223372036854775807_i64, %c1_i64_2, %alloc_1, %alloc_0) : (i64, i64, memref<24xi64>, memref<24xi64>) -> (i64, i64)
        scf.yield %4#0 : i64
      } else {
        %c3_i64 = arith.constant 3 : i64
        scf.yield %c3_i64 : i64
      }
    }
    %c1_i64_4 = arith.constant 1 : i64
    return %c1_i64_4 : i64
  }
}
