#include "assay/Campaign/Causes.h"

namespace assay {

Variant variantOf(const Finding &reduced, uint64_t firstCase, uint64_t count) {
  bool isCrash = reduced.outcome.kind == Kind::Crash;
  llvm::StringRef details = reduced.outcome.details;
  return {reduced.ops, isCrash ? details.trim().str() : "", firstCase, count};
}

Finding &Causes::start(const Finding &first) {
  // Variants that have nothing in common may be of one known finding.
  for (Finding &finding : findings)
    if (finding.file == first.file)
      return finding;
  Finding &finding = findings.emplace_back(first);
  finding.count = 0;
  finding.firstCases.clear();
  finding.variants.clear();
  return finding;
}

Causes::Place Causes::add(Variant variant, const Finding &first) {
  Finding shape;
  shape.ops = variant.ops;
  shape.outcome = first.outcome;
  shape.outcome.details = variant.stack;
  std::vector<Entry> &entries = bySignature[FailureSignature(first.outcome)];
  for (const Entry &entry : entries)
    if (entry.shape.ops == variant.ops &&
        entry.shape.outcome.details == variant.stack)
      return entry.place;

  Place same = findSameCause(shape);
  Finding &finding = same ? *same.finding : start(first);
  Place place{&finding, finding.variants.size()};
  entries.push_back({std::move(shape), place});
  if (finding.firstCases.size() < alwaysReduced)
    finding.firstCases.push_back(variant.firstCase);
  finding.variants.emplace_back(std::move(variant)).count = 0;
  return place;
}

Causes::Place
Causes::findOpen(const Outcome &outcome, uint64_t end,
                 llvm::function_ref<bool(const Finding &)> matches) {
  for (const Entry &entry : bySignature[FailureSignature(outcome)])
    if (entry.variant().attracts && entry.variant().firstCase < end &&
        matches(entry.shape))
      return entry.place;
  return {};
}

Causes::Place Causes::findExplaining(const Finding &instance, uint64_t end) {
  return findOpen(instance.outcome, end, [&](const Finding &shape) {
    return shape.explains(instance.outcome, instance.ops);
  });
}

Causes::Place Causes::findSameCause(const Finding &reduced, uint64_t end) {
  return findOpen(reduced.outcome, end, [&](const Finding &shape) {
    return shape.hasSameCause(reduced);
  });
}

Causes::Place Causes::findFirst(const Outcome &outcome) {
  const std::vector<Entry> &entries = bySignature[FailureSignature(outcome)];
  return entries.empty() ? Place() : entries.front().place;
}

std::vector<Finding> Causes::counted() const {
  std::vector<Finding> counted;
  llvm::copy_if(findings, std::back_inserter(counted),
                [](const Finding &finding) { return finding.count > 0; });
  return counted;
}

} // namespace assay
