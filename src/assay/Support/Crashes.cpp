#include "assay/Support/Crashes.h"

#include "llvm/Support/Compiler.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <unistd.h>

#if LLVM_ADDRESS_SANITIZER_BUILD
#include <sanitizer/lsan_interface.h>
#endif

namespace assay {

bool survives(llvm::function_ref<void()> work) {
#if LLVM_ADDRESS_SANITIZER_BUILD
  // What a crash leaves behind is lost on purpose.
  __lsan::ScopedDisabler disabler;
#endif
  llvm::CrashRecoveryContext::Enable();
  bool isDone = llvm::CrashRecoveryContext().RunSafely(work);
  llvm::CrashRecoveryContext::Disable();
  return isDone;
}

/// What counts against `RLIMIT_DATA`, and the stack.
static uint64_t dataBytes() {
  constexpr unsigned dataField = 6;
  std::ifstream fields("/proc/self/statm");
  uint64_t pages = 0;
  for (unsigned field = 0; field < dataField; ++field)
    fields >> pages;
  return pages * getpagesize();
}

GrowthLimit::GrowthLimit() : oldHandler(std::set_new_handler(std::abort)) {
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { std::abort(); });
  constexpr uint64_t leastGrowth = uint64_t(64) << 20;
  getrlimit(RLIMIT_DATA, &oldLimit);
  rlimit limit = oldLimit;
  uint64_t used = dataBytes();
  limit.rlim_cur =
      std::min<rlim_t>(limit.rlim_cur, used + std::max(used, leastGrowth));
  setrlimit(RLIMIT_DATA, &limit);
}

GrowthLimit::~GrowthLimit() {
  setrlimit(RLIMIT_DATA, &oldLimit);
  llvm::remove_bad_alloc_error_handler();
  std::set_new_handler(oldHandler);
}

} // namespace assay
