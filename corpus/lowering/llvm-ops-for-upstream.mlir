// FORMAT: 1
// Affine loops, an allocation scope, vectors, math and index ops, and rarer arith.
// The declaration of libm's cbrt once had no location.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 26
memref.global "private" constant @data : memref<12xi64> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i64
  %g = memref.get_global @data : memref<12xi64>
  %m = memref.expand_shape %g [[0, 1]] output_shape [3, 4] : memref<12xi64> into memref<3x4xi64>
  %sum = affine.for %i = 0 to 3 iter_args(%s = %zero) -> i64 {
    %t = memref.alloca_scope -> i64 {
      %cell = memref.alloca() : memref<i64>
      %e = affine.load %m[%i, 1] : memref<3x4xi64>
      affine.store %e, %cell[] : memref<i64>
      %back = affine.load %cell[] : memref<i64>
      memref.alloca_scope.return %back : i64
    }
    %next = arith.addi %s, %t : i64
    affine.yield %next : i64
  }
  %tile = vector.transfer_read %m[%c0, %c1], %zero : memref<3x4xi64>, vector<2x2xi64>
  %row = vector.extract %tile[1] : vector<2xi64> from vector<2x2xi64>
  %eleven = vector.reduction <add>, %row : vector<2xi64> into i64
  %f = arith.sitofp %eleven : i64 to f64
  %root = math.cbrt %f : f64
  %minus = arith.negf %root : f64
  %abs = math.absf %minus : f64
  %two = arith.fptosi %abs : f64 to i64
  %six = arith.ceildivsi %eleven, %two : i64
  %same, %carry = arith.addui_extended %sum, %six : i64, i1
  %n = index.casts %same : i64 to index
  %five = index.constant 5
  %total = index.add %n, %five
  %r = index.casts %total : index to i64
  return %r : i64
}
