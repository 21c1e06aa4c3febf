// What each libFuzzer harness does with an input.

#ifndef ASSAY_FUZZ_HARNESS_HARNESS_H
#define ASSAY_FUZZ_HARNESS_HARNESS_H

#include <cstddef>
#include <functional>
#include <string_view>

namespace assay::fuzz {

/// Whether an input may join the corpus, if it has reached new code.
enum class Admission { Keep, Reject };

struct Harness {
  /// Tests one input, and aborts on a finding.
  std::function<Admission(std::string_view)> test;
  /// Of an input that is a list of choices: how many of them come before the
  /// program's statements.
  size_t headBytes = 0;
};

/// `name` is a target, `pipeline`, `text`, `syntax` or `header`. Exits with
/// status 2 if the environment asks for what cannot be done.
Harness makeHarness(std::string_view name);

} // namespace assay::fuzz

#endif // ASSAY_FUZZ_HARNESS_HARNESS_H
