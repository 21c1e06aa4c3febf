// f8E8M0FNU has no sign and no zero, and f4E2M1FN has no NaN.
// GIVES: poison poison poison poison
func.func @main() -> (f8E8M0FNU, f8E8M0FNU, f8E8M0FNU, f4E2M1FN) {
  %negative = arith.constant -2.0 : f32
  %zero = arith.constant 0.0 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %count = arith.constant -4 : i32
  %a = arith.truncf %negative : f32 to f8E8M0FNU
  %b = arith.truncf %zero : f32 to f8E8M0FNU
  %c = arith.sitofp %count : i32 to f8E8M0FNU
  %d = arith.truncf %nan : f32 to f4E2M1FN
  return %a, %b, %c, %d : f8E8M0FNU, f8E8M0FNU, f8E8M0FNU, f4E2M1FN
}

// -----

// GIVES: poison
func.func @main() -> f32 {
  %x = arith.constant 1.0 : f4E2M1FN
  %scale = arith.constant -2.0 : f32
  %r = arith.scaling_extf %x, %scale : f4E2M1FN, f32 to f32
  return %r : f32
}

// -----

// The basis divides, whatever the index is.
// GIVES: undefined: basis is not positive
func.func @main() -> index {
  %index = ub.poison : index
  %zero = arith.constant 0 : index
  %r:2 = affine.delinearize_index %index into (%zero) : index, index
  return %r#0 : index
}

// -----

// GIVES: poison
func.func @main() -> f32 {
  %negative = arith.constant -1.0 : f8E8M0FNU
  %r = arith.extf %negative : f8E8M0FNU to f32
  return %r : f32
}

// -----

// GIVES: 1
func.func @main() -> i1 {
  %nan = arith.constant 0xFF : f8E8M0FNU
  %r = math.isnan %nan : f8E8M0FNU
  %wide = arith.extf %nan : f8E8M0FNU to f32
  %s = math.isnan %wide : f32
  %both = arith.andi %r, %s : i1
  return %both : i1
}
