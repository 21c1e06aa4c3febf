#ifndef ASSAY_CAMPAIGN_CAMPAIGN_H
#define ASSAY_CAMPAIGN_CAMPAIGN_H

#include "assay/Campaign/Summary.h"

namespace assay {

/// The parts of the search. Mutation needs feedback, for its parents.
struct Mechanisms {
  bool programs = true, kernels = true, feedback = true, mutation = true;
};

/// How much of a campaign goes to the solver.
struct ProofShare {
  /// For one case, as `CheckOptions::proofEffort`. With 0 it is never asked.
  unsigned effort = 0;
  /// It is asked about at most one in so many cases.
  unsigned oneIn = 1;
};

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
  /// Counts one in `shards` of the cases, from number `shard` on.
  uint64_t shard = 0, shards = 1;

  std::string folder = "assay-out";
  /// Files and folders of findings that are counted, but fail nothing.
  std::vector<std::string> known;
  /// Asked now and then whether to stop early.
  std::function<bool()> isInterrupted;
  /// What cases may contain, with what `--enable` and `--disable` said.
  Profile profile = Profile::general();

  /// If not empty, the pipeline of each seed, in place of `subject`.
  std::vector<std::string> seedPipelines = {};
  /// How many more seeds were asked for, and could not be used.
  uint64_t unusedSeeds = 0;
  /// A transform script for each case, which `subject` runs. Empty to draw one.
  std::optional<std::string> schedule = {};
  /// Whether to draw the options that the pipeline leaves unset.
  bool variesOptions = false;
  Mechanisms mechanisms = {};
  /// Where useful cases are kept between campaigns, and cases to start from.
  std::string corpusFolder = {};
  std::vector<Chunk> corpus = {};
  /// A fault in a folder of these dialects counts as known.
  std::set<std::string> incidentalFolders = {};
  /// For the summary: what is tested, and the flags that load its plugins.
  std::string commit = {};
  std::vector<std::string> plugins = {};
  ProofShare proofs = {};
};

/// Runs cases, and writes each cause to the folder as soon as it is seen and
/// again once it is reduced. Progress goes to `log`. Given a number of cases,
/// the findings depend on the seed alone, not on the number of jobs or shards.
llvm::Expected<Summary> runCampaign(const CampaignOptions &options,
                                    const Environment &environment,
                                    llvm::raw_ostream &log);

} // namespace assay

#endif // ASSAY_CAMPAIGN_CAMPAIGN_H
