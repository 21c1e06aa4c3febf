// The cases fit in 32 bits, and the argument need not.
// PIPELINE: planted-rare-narrow-switch
func.func @rare(%x: index, %a: i32, %b: i32) -> i32 {
  %r = scf.index_switch %x -> i32
  case 77 {
    scf.yield %a : i32
  }
  default {
    scf.yield %b : i32
  }
  return %r : i32
}
