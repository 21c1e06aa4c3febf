#ifndef ASSAY_SUPPORT_CRASHES_H
#define ASSAY_SUPPORT_CRASHES_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <new>
#include <sys/resource.h>

namespace assay {

/// Runs `work`, and says whether it got to its end. Some verifiers, parsers and
/// printers crash on IR that they should reject. No destructor in `work` runs
/// then, so what it was building leaks. Passes, which may corrupt memory or
/// never end, need a process of their own instead.
bool survives(llvm::function_ref<void()> work);

/// While it lives, an allocation that would more than double the process's data
/// is a silent crash, for `survives`. Given a huge number in a permutation,
/// MLIR otherwise spends many seconds on filling gigabytes.
class GrowthLimit {
public:
  GrowthLimit();
  GrowthLimit(const GrowthLimit &) = delete;
  ~GrowthLimit();

private:
  std::new_handler oldHandler;
  rlimit oldLimit{};
};

} // namespace assay

#endif // ASSAY_SUPPORT_CRASHES_H
