#include "assay/Interpreter/Hazard.h"

#include "llvm/Support/ErrorHandling.h"

namespace assay {

llvm::StringRef nameOf(Hazard hazard) {
  switch (hazard) {
  case Hazard::Other:
    return "other";
  case Hazard::OutOfBounds:
    return "out-of-bounds";
  case Hazard::WildPointer:
    return "wild-pointer";
  case Hazard::UseAfterFree:
    return "use-after-free";
  case Hazard::UseAfterReturn:
    return "use-after-return";
  case Hazard::InvalidFree:
    return "invalid-free";
  case Hazard::DoubleFree:
    return "double-free";
  case Hazard::StoreToConstant:
    return "store-to-constant";
  case Hazard::OverlappingCopy:
    return "overlapping-copy";
  case Hazard::Misaligned:
    return "misaligned";
  case Hazard::SizeMismatch:
    return "size-mismatch";
  case Hazard::NegativeSize:
    return "negative-size";
  case Hazard::PoisonUse:
    return "poison-use";
  case Hazard::DivisionByZero:
    return "division-by-zero";
  case Hazard::DivisionOverflow:
    return "division-overflow";
  case Hazard::BadStep:
    return "bad-step";
  case Hazard::BadCall:
    return "bad-call";
  case Hazard::Unreachable:
    return "unreachable";
  case Hazard::BrokenPromise:
    return "broken-promise";
  }
  llvm_unreachable("every hazard is handled");
}

} // namespace assay
