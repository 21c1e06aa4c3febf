// libFuzzer's entry points, compiled once for each value of ASSAY_HARNESS.

#include "ChoiceMutator.h"
#include "Harness.h"

#include <cstddef>
#include <cstdint>

static assay::fuzz::Harness harness;

extern "C" int LLVMFuzzerInitialize(int *, char ***) {
  harness = assay::fuzz::makeHarness(ASSAY_HARNESS);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  auto admission = harness.test({reinterpret_cast<const char *>(data), size});
  return admission == assay::fuzz::Admission::Keep ? 0 : -1;
}

#ifdef ASSAY_READS_CHOICES
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t room, unsigned seed) {
  return assay::fuzz::ChoiceMutator(harness.headBytes, seed)
      .mutate({data, room}, size);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const uint8_t *first,
                                            size_t firstSize,
                                            const uint8_t *second,
                                            size_t secondSize, uint8_t *out,
                                            size_t room, unsigned seed) {
  return assay::fuzz::ChoiceMutator(harness.headBytes, seed)
      .cross({first, firstSize}, {second, secondSize}, {out, room});
}
#endif

/// The packaged libraries are not instrumented, so they neither unpoison what
/// our copy of BumpPtrAllocator poisons nor annotate the containers they fill.
// NOLINTNEXTLINE(bugprone-reserved-identifier): ASan looks for this name.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0";
}
