// An op for each kind of step that a random schedule may have.
func.func @structured(%a: tensor<4x4xf32>, %i: tensor<1x4x4x1xf32>, %m: memref<4xf32>, %z: f32, %n: index) {
  %e = tensor.empty() : tensor<4x4xf32>
  %f = linalg.fill ins(%z : f32) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %r = linalg.matmul ins(%a, %a : tensor<4x4xf32>, tensor<4x4xf32>) outs(%f : tensor<4x4xf32>) -> tensor<4x4xf32>
  %s = linalg.softmax dimension(1) ins(%r : tensor<4x4xf32>) outs(%e : tensor<4x4xf32>) -> tensor<4x4xf32>
  %k = tensor.empty() : tensor<1x1x1x1xf32>
  %c = linalg.conv_2d_nhwc_hwcf ins(%i, %k : tensor<1x4x4x1xf32>, tensor<1x1x1x1xf32>) outs(%i : tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %t = tensor.empty() : tensor<2x4x2xf32>
  %p = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<4x4xf32> -> tensor<2x4x2xf32>
  %d = linalg.add ins(%p, %t : tensor<2x4x2xf32>, tensor<2x4x2xf32>) outs(%t : tensor<2x4x2xf32>) -> tensor<2x4x2xf32>
  %b = memref.alloc() : memref<4xf32>
  linalg.copy ins(%m : memref<4xf32>) outs(%b : memref<4xf32>)
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%b : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %z : f32
  }
  %x = tensor.extract_slice %a[0, 0] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<2x2xf32>
  %y = tensor.insert_slice %x into %a[1, 1] [2, 2] [1, 1] : tensor<2x2xf32> into tensor<4x4xf32>
  %j = tensor.concat dim(0) %x, %x : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %l = tensor.collapse_shape %x [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %size = tensor.dim %a, %n : tensor<4x4xf32>
  %v = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  %w = memref.load %m[%n] : memref<4xf32>
  %u = memref.atomic_rmw addf %z, %m[%n] : (f32, memref<4xf32>) -> f32
  return
}

func.func @loops(%a: tensor<4xf32>, %z: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    scf.for %j = %n to %n step %n {
      %p = tensor.pad %a low[0] high[1] {
      ^bb0(%k: index):
        tensor.yield %z : f32
      } : tensor<4xf32> to tensor<5xf32>
      %v = vector.transfer_read %a[%j], %z : tensor<4xf32>, vector<2xf32>
      %m = affine.min affine_map<(i) -> (i, 2)>(%j)
    }
  }
  scf.for %i = %n to %n step %n {
  }
  scf.forall (%i) in (2) {
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
  }
  return
}

func.func @vectors(%v: vector<2xf32>, %m: memref<4xf32>, %at: vector<2xi32>, %z: f32, %n: index) {
  %mask = vector.create_mask %n : vector<2xi1>
  %0 = vector.mask %mask { vector.multi_reduction <add>, %v, %z [0] : vector<2xf32> to f32 } : vector<2xi1> -> f32
  %1 = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
      iterator_types = ["reduction"]} %v, %v, %z : vector<2xf32>, vector<2xf32> into f32
  %2 = vector.outerproduct %v, %v : vector<2xf32>, vector<2xf32>
  %3 = vector.transpose %2, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %4 = vector.shape_cast %3 : vector<2x2xf32> to vector<4xf32>
  %5 = vector.bitcast %v : vector<2xf32> to vector<2xi32>
  %6 = vector.broadcast %z : f32 to vector<2xf32>
  %7 = vector.gather %m[%n] [%at], %mask, %v : memref<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %8:2 = vector.to_elements %v : vector<2xf32>
  %9 = vector.from_elements %z, %z : vector<2xf32>
  %10:2 = vector.scan <add>, %2, %v {inclusive = true, reduction_dim = 0} : vector<2x2xf32>, vector<2xf32>
  %11 = vector.interleave %v, %v : vector<2xf32> -> vector<4xf32>
  %12 = vector.load %m[%n] : memref<4xf32>, vector<2xf32>
  return
}
