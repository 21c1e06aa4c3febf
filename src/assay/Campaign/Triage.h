#ifndef ASSAY_CAMPAIGN_TRIAGE_H
#define ASSAY_CAMPAIGN_TRIAGE_H

#include "assay/Campaign/Campaign.h"

namespace assay {

/// Turns failing cases into one stored finding for each cause. It must be given
/// them in the order of their numbers.
class Triage {
public:
  Triage(const CampaignOptions &options, const Environment &environment,
         Summary &summary);

  llvm::Error readKnown();
  /// Counts a failing case. Gives its finding if that is the first of its
  /// cause.
  llvm::Expected<const Finding *> add(const Job &job, const Outcome &outcome);
  /// Notes the known findings of this campaign's passes that no longer fail.
  void findFixed();

private:
  llvm::Expected<const Finding *> count(Finding &finding,
                                        const Finding &instance);
  Finding *find(llvm::function_ref<bool(const Finding &)> matches);
  llvm::Error store(Finding &finding);

  const CampaignOptions &options;
  const Environment &environment;
  Summary &summary;
  Reducer reducer;
  std::vector<Finding> known;
  /// By pass, kind and gist: the failures so far, and the reductions.
  std::map<std::string, std::pair<size_t, size_t>> history;
  std::unique_ptr<mlir::MLIRContext> context;
  uint64_t contextUses = 0;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_TRIAGE_H
