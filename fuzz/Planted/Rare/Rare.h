// Faults that are wrong for under one input in a million, and at no edge value.
// Drawn inputs miss them; they measure the solver.

#ifndef ASSAY_FUZZ_PLANTED_RARE_RARE_H
#define ASSAY_FUZZ_PLANTED_RARE_RARE_H

#include "../Fault.h"

namespace assay::planted {

std::vector<Fault> rareIntegerFaults();
std::vector<Fault> rareFloatFaults();

/// Makes an op that has one result.
template <typename Op, typename... Arguments>
mlir::Value make(Editor &editor, Arguments... arguments) {
  return Op::create(editor, editor.getUnknownLoc(), arguments...);
}

} // namespace assay::planted

#endif // ASSAY_FUZZ_PLANTED_RARE_RARE_H
