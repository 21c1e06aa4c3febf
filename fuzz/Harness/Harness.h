// What each libFuzzer harness does with an input.

#ifndef ASSAY_FUZZ_HARNESS_HARNESS_H
#define ASSAY_FUZZ_HARNESS_HARNESS_H

#include <functional>
#include <string_view>

namespace assay::fuzz {

/// Tests one input, and aborts on a finding.
using Harness = std::function<void(std::string_view)>;

/// `name` is a target, `pipeline`, `text`, `syntax` or `header`. Exits with
/// status 2 if the environment asks for what cannot be done.
Harness makeHarness(std::string_view name);

} // namespace assay::fuzz

#endif // ASSAY_FUZZ_HARNESS_HARNESS_H
