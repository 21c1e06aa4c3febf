// FORMAT: 1
// A nest with one empty range may have others that are too long to count through.
// PIPELINE: convert-linalg-to-loops
// EXPECT: pass
// ENTRY: f
// INPUTS: [dense<0> : tensor<4xi8>, 2147483648 : index, 0 : index, 1.0 : f32]
func.func @f(%bytes: memref<?xi8>, %rows: index, %columns: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %view = memref.view %bytes[%c0][%rows, %columns] : memref<?xi8> to memref<?x?xf32>
  linalg.fill ins(%x : f32) outs(%view : memref<?x?xf32>)
  return
}
