#ifndef ASSAY_SUPPORT_CRASHES_H
#define ASSAY_SUPPORT_CRASHES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/CrashRecoveryContext.h"

namespace assay {

/// Runs `work`, and says whether it got to its end. Some verifiers, parsers and
/// printers crash on IR that they should reject. No destructor in `work` runs
/// then, so what it was building leaks. Passes, which may corrupt memory or
/// never end, need a process of their own instead.
inline bool survives(llvm::function_ref<void()> work) {
  llvm::CrashRecoveryContext::Enable();
  bool isDone = llvm::CrashRecoveryContext().RunSafely(work);
  llvm::CrashRecoveryContext::Disable();
  return isDone;
}

} // namespace assay

#endif // ASSAY_SUPPORT_CRASHES_H
