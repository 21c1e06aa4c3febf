#ifndef ASSAY_CAMPAIGN_TRIAGE_H
#define ASSAY_CAMPAIGN_TRIAGE_H

#include "assay/Campaign/Campaign.h"
#include "assay/Campaign/Causes.h"

namespace assay {

/// Turns failing cases into one stored finding for each cause. It must be given
/// them in the order of their numbers.
///
/// Reducing is dear, so a failure that an earlier one explains is only counted.
/// But only failures of the opening explain others. A shard that is told of all
/// those therefore reduces just the cases that one campaign would.
class Triage {
public:
  Triage(const CampaignOptions &options, const Environment &environment);

  llvm::Error readKnown();
  /// Counts a failing case. Gives its finding if that is the first of its
  /// cause. `catchUp`, if given, is called once the case is safe on disk, and
  /// adds the foreign failures that come before it.
  llvm::Expected<const Finding *>
  add(const Job &job, const Outcome &outcome,
      llvm::function_ref<llvm::Error()> catchUp);
  /// Takes in a failure of the opening that another shard counts and stores.
  llvm::Error addForeign(const Job &job, const Outcome &outcome);

  std::vector<Finding> findings() const { return causes.counted(); }
  /// The files of the known findings of these passes that no longer fail.
  std::vector<std::string> findFixed();

  /// How many cases the opening has: UINT64_MAX, where the campaign's length is
  /// not fixed and nothing repeats anyway.
  const uint64_t opening;

private:
  /// The opening's failures of one message.
  struct History {
    uint64_t failures = 0, unexplained = 0;
  };

  llvm::Expected<Finding> makeInstance(const Job &job, const Outcome &outcome);
  /// Where a failure counts as it is. Null if it is to be reduced first.
  Causes::Place placeUnreduced(const Finding &instance, uint64_t index);
  Causes::Place placeReduced(const Finding &instance, uint64_t index);
  bool isWorthReducing(History &history, uint64_t index) const;
  void reduce(Finding &instance, const Job &job);
  llvm::Expected<const Finding *> count(Causes::Place place);
  llvm::Error store(const Finding &finding);

  const CampaignOptions &options;
  const Environment &environment;
  Reducer reducer;
  std::vector<Finding> known;
  Causes causes;
  std::map<std::string, History> histories;
  std::unique_ptr<mlir::MLIRContext> context;
  uint64_t contextUses = 0;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_TRIAGE_H
