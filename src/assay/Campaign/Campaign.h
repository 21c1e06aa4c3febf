#ifndef ASSAY_CAMPAIGN_CAMPAIGN_H
#define ASSAY_CAMPAIGN_CAMPAIGN_H

#include "assay/Campaign/Summary.h"

namespace assay {

struct CampaignOptions {
  /// What to test. If it is empty, `targets` are, each with its own pipelines.
  Subject subject;
  std::vector<std::string> targets;
  /// Modules to mutate, in place of generated ones.
  std::vector<Chunk> seeds;

  /// The campaign ends at whichever comes first. Cases are counted over all
  /// targets and all shards.
  double seconds = 30;
  uint64_t cases = UINT64_MAX;
  bool stopsAtFirst = false;

  uint64_t seed = 0;
  unsigned jobs = 1;
  /// Runs the cases whose round is `shard` modulo `shards`.
  uint64_t shard = 0, shards = 1;

  std::string folder = "assay-out";
  /// Files and folders of findings that are counted, but fail nothing.
  std::vector<std::string> known;
  /// Asked now and then whether to stop early.
  std::function<bool()> isInterrupted;
  /// What cases may contain, with what `--enable` and `--disable` said.
  Profile profile = Profile::general();
};

/// Runs cases, and writes each cause to the folder as soon as it is seen and
/// again once it is reduced. Progress goes to `log`. Given a number of cases,
/// the findings depend on the seed alone, not on the number of jobs or shards.
llvm::Expected<Summary> runCampaign(const CampaignOptions &options,
                                    const Environment &environment,
                                    llvm::raw_ostream &log);

} // namespace assay

#endif // ASSAY_CAMPAIGN_CAMPAIGN_H
