#ifndef ASSAY_INTERPRETER_HAZARD_H
#define ASSAY_INTERPRETER_HAZARD_H

#include "llvm/ADT/StringRef.h"

namespace assay {

/// The kinds of undefined behaviour. Findings are told apart by these, or for
/// `Other` by the op at fault.
enum class Hazard {
  Other,
  OutOfBounds,
  WildPointer,
  UseAfterFree,
  UseAfterReturn,
  InvalidFree,
  DoubleFree,
  StoreToConstant,
  OverlappingCopy,
  Misaligned,
  SizeMismatch,
  NegativeSize,
  PoisonUse,
  DivisionByZero,
  DivisionOverflow,
  BadStep,
  BadCall,
  Unreachable,
  BrokenPromise,
};

/// As findings store it, such as `out-of-bounds`.
llvm::StringRef nameOf(Hazard hazard);

} // namespace assay

#endif // ASSAY_INTERPRETER_HAZARD_H
