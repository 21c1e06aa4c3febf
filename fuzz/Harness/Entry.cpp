// libFuzzer's entry points, compiled once for each value of ASSAY_HARNESS.

#include "ChoiceMutator.h"
#include "Harness.h"

#include <cstddef>
#include <cstdint>
#include <vector>

static assay::fuzz::Harness harness;

#ifdef ASSAY_HAS_ENGINE
/// Puts libFuzzer flags before those of the user, which so override them.
static void addDefaultFlags(int &count, char **&arguments) {
  // A context keeps each new type, so most inputs look as if they leaked. To
  // search the heap after each takes up to a third of the time. A real leak is
  // still reported at exit.
  static char leaks[] = "-detect_leaks=0";
  static char fastFirst[] = "-entropic_scale_per_exec_time=1";
  static std::vector<char *> all{arguments[0], leaks, fastFirst};
  all.insert(all.end(), arguments + 1, arguments + count + 1);
  count = static_cast<int>(all.size()) - 1;
  arguments = all.data();
}
#endif

extern "C" int LLVMFuzzerInitialize([[maybe_unused]] int *count,
                                    [[maybe_unused]] char ***arguments) {
#ifdef ASSAY_HAS_ENGINE
  addDefaultFlags(*count, *arguments);
#endif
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
/// Long stacks of allocations take a tenth of the time. The quarantine holds
/// what several inputs free; a larger one makes each fork dearer. Frames that
/// have returned are kept in few enough bytes to stay in the cache. A huge
/// allocation fails, as `GrowthLimit` makes it do in any other build.
// NOLINTNEXTLINE(bugprone-reserved-identifier): ASan looks for this name.
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0:"
         "malloc_context_size=4:quarantine_size_mb=16:"
         "max_uar_stack_size_log=16:max_allocation_size_mb=256:"
         "allocator_may_return_null=1";
}
