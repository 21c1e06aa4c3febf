#include "assay/Execute/PluginCounters.h"

#include "llvm/ADT/StableHashing.h"
#include "llvm/Support/Compiler.h"

namespace assay {

/// Plugins report theirs from their static constructors, so this is global.
static std::vector<llvm::MutableArrayRef<uint8_t>> &counterTables() {
  static std::vector<llvm::MutableArrayRef<uint8_t>> tables;
  return tables;
}

Signals takePluginCoverage() {
  Signals signals;
  for (auto [table, counters] : llvm::enumerate(counterTables()))
    for (auto [edge, count] : llvm::enumerate(counters))
      if (std::exchange(count, 0) != 0)
        signals.push_back(llvm::stable_hash_combine(table, edge));
  return signals;
}

} // namespace assay

// A build with sanitizers has counters of its own, and a runtime for them.
// libFuzzer's definitions win over these weak ones.
#if !LLVM_ADDRESS_SANITIZER_BUILD
// NOLINTBEGIN(bugprone-reserved-identifier): the compiler calls these names.
extern "C" LLVM_ATTRIBUTE_WEAK void
__sanitizer_cov_8bit_counters_init(uint8_t *begin, uint8_t *end) {
  auto &tables = assay::counterTables();
  if (tables.empty() || tables.back().data() != begin)
    tables.emplace_back(begin, end);
}

extern "C" LLVM_ATTRIBUTE_WEAK void
__sanitizer_cov_pcs_init(const uintptr_t *, const uintptr_t *) {}
// NOLINTEND(bugprone-reserved-identifier)
#endif
