// FORMAT: 1
// A float without a sign has no negation, so folding two of them is no fault.
// PIPELINE: canonicalize
func.func @f(%x: f8E8M0FNU) -> (f8E8M0FNU, f8E8M0FNU) {
  %a = arith.negf %x : f8E8M0FNU
  %b = arith.negf %a : f8E8M0FNU
  return %b, %x : f8E8M0FNU, f8E8M0FNU
}
