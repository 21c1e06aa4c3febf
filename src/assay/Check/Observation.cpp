#include "assay/Check/Observation.h"

namespace assay {

Reason reasonOf(const Fault &fault) {
  switch (fault.kind) {
  case Fault::Undefined:
    return {Reason::OriginalUndefined, fault.hazard == Hazard::Other
                                           ? fault.subject
                                           : nameOf(fault.hazard).str()};
  case Fault::Aborted:
    return {Reason::OriginalUndefined};
  case Fault::OutOfFuel:
    return {Reason::OutOfFuel};
  case Fault::Exhausted:
    return {fault.limit == Fault::Limit::Recursion ? Reason::OutOfStack
                                                   : Reason::OutOfMemory};
  case Fault::Unsupported:
    return {Reason::Unsupported, fault.subject};
  }
  llvm_unreachable("every kind is handled");
}

} // namespace assay
