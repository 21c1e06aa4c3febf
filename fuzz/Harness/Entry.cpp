// libFuzzer's entry points, compiled once for each value of ASSAY_HARNESS.

#include "Harness.h"

#include <cstddef>
#include <cstdint>

static assay::fuzz::Harness harness;

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  harness = assay::fuzz::makeHarness(ASSAY_HARNESS);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  harness({reinterpret_cast<const char *>(data), size});
  return 0;
}

/// The packaged libraries are not instrumented, so they neither unpoison what
/// our copy of BumpPtrAllocator poisons nor annotate the containers they fill.
// NOLINTNEXTLINE(bugprone-reserved-identifier): ASan looks for this name.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0";
}
