#include "assay/Campaign/Causes.h"

namespace assay {

Finding &Causes::start(const Finding &first) {
  // Variants that have nothing in common may be of one known finding.
  for (Finding &finding : findings)
    if (finding.file == first.file && finding.isKnown == first.isKnown)
      return finding;
  Finding &finding = findings.emplace_back(first);
  finding.count = 0;
  finding.firstCases.clear();
  finding.variants.clear();
  return finding;
}

Causes::Place Causes::add(const Cause &cause, const Finding &first) {
  for (const auto &[earlier, place] : variants)
    if (place.finding->isKnown == first.isKnown &&
        earlier.key() == cause.key() &&
        earlier.variant.stack == cause.variant.stack)
      return place;
  Place same = findExplaining(cause, first.isKnown);
  Finding &finding = same ? *same.finding : start(first);
  Place place{&finding, finding.variants.size()};
  variants.emplace_back(cause, place);
  if (finding.firstCases.size() < alwaysReduced)
    finding.firstCases.push_back(cause.variant.firstCase);
  finding.variants.emplace_back(cause.variant).count = 0;
  return place;
}

Causes::Place Causes::findExplaining(const Cause &cause, bool isKnown) const {
  for (const auto &[earlier, place] : variants)
    if (place.finding->isKnown == isKnown && earlier.variant.attracts &&
        earlier.sharesFindingWith(cause))
      return place;
  return {};
}

std::vector<Finding> Causes::counted() const {
  std::vector<Finding> counted;
  llvm::copy_if(findings, std::back_inserter(counted),
                [](const Finding &finding) { return finding.count > 0; });
  return counted;
}

} // namespace assay
