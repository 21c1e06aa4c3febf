// In @corner the padding depends on its position.
// PIPELINE: planted-corner-pad-region
func.func @ordinary(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %r = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    %x = arith.index_cast %n : index to i32
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}

func.func @corner(%t: tensor<?xi32>, %n: index) -> tensor<?xi32> {
  %r = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    %x = arith.index_cast %i : index to i32
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %r : tensor<?xi32>
}
