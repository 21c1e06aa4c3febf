#include "assay/Campaign/FixedFindings.h"

#include "assay/Campaign/ReductionQuota.h"
#include "assay/Reduce/FailureReducer.h"

using namespace llvm;

namespace assay {

static bool isTested(const Finding &finding, const CampaignOptions &options,
                     const Registry &registry) {
  if (finding.subject.isTool() || options.subject.isTool())
    return finding.subject.command == options.subject.command;
  std::vector<std::string> passes = passNamesOf(options.subject.pipeline);
  for (const std::string &target : options.targets)
    append_range(passes, findTarget(registry, target)->passes);
  return is_contained(passes, finding.outcome.pass);
}

std::vector<std::string> findFixed(ArrayRef<Finding> known,
                                   const CampaignOptions &options,
                                   const Environment &environment) {
  FailureReducer reducer(environment, reduceOptionsFor(options));
  std::vector<std::string> fixed;
  for (const Finding &finding : known) {
    Failure again = finding;
    again.outcome.verdict = Verdict::Inconclusive;
    if (isTested(finding, options, *environment.tables) &&
        !reducer.reproduce(again))
      fixed.push_back(finding.file);
  }
  return fixed;
}

} // namespace assay
