#ifndef ASSAY_CAMPAIGN_SUMMARY_H
#define ASSAY_CAMPAIGN_SUMMARY_H

#include "assay/Campaign/Finding.h"

namespace assay {

struct Tally {
  /// A target, or else the pipeline or command.
  std::string name, pipeline;
  uint64_t cases = 0, compared = 0, changed = 0, findings = 0;
  /// The cases on which the subject did more than fold, and those of them that
  /// got a verdict.
  uint64_t fired = 0, judged = 0;
  /// Those that it declined, or whose output could not be read.
  uint64_t refused = 0;
  /// The passes about which the solver was asked, and those of them whose
  /// evidence it made `proved` and `bounded`.
  uint64_t asked = 0, proved = 0, bounded = 0;

  /// Adds all counts of `other` but its findings.
  void add(const Tally &other);
  /// Whether under a tenth of what the subject touched was judged.
  bool isHardlyJudged() const;
};

struct PatternCount {
  uint64_t tried = 0, fired = 0;
};

/// Which campaign a summary is of, and how much of it.
struct Provenance {
  bool lacksShards() const { return isMerged && shardsPresent.size() < shards; }
  /// From the best to the worst.
  enum class Ending { Finished, OutOfTime, Stopped };

  /// Equal for the shards of one campaign.
  std::string id;
  /// One unique name for each process that is counted.
  std::set<std::string> parts;
  /// Of how many shards it has which.
  uint64_t shards = 1;
  std::set<uint64_t> shardsPresent = {0};
  /// Whether it is meant to have them all, as a shard is not.
  bool isMerged = false;
  /// Whether another campaign was running in its folder when it started.
  bool isConcurrent = false;
  Ending ending = Ending::Finished;
  std::string date, commit;
  /// The flags that load the plugins with which it ran.
  std::vector<std::string> plugins;
};

/// What a campaign did: `summary.json`.
struct Summary {
  Tally total() const;
  /// 1 with a finding that is not known; 3 if the campaign was stopped, or if
  /// hardly anything was judged; else 0.
  int exitStatus() const;
  /// The same, but 3 as well if there are any `warnings`.
  int strictExitStatus() const;
  /// A sentence for each way in which less was tested than was asked for.
  std::vector<std::string> warnings() const;
  /// Whether it ran to its end and, if it is merged, every shard is there.
  bool isComplete() const;
  /// The table, each finding in a line or two, and why cases were not compared.
  void print(llvm::raw_ostream &stream, llvm::StringRef folder) const;

  llvm::Error write(llvm::StringRef folder) const;
  /// Reads the summary in `folder` and the findings that it lists.
  static llvm::Expected<Summary> read(llvm::StringRef folder,
                                      const Environment &environment);

  uint64_t seed = 0, ops = 0;
  double seconds = 0;
  std::vector<Tally> tallies;
  std::vector<Finding> findings;
  /// The files of known findings that no longer reproduce.
  std::vector<std::string> fixed;
  /// How often each op occurred, in a sample of the cases.
  std::map<std::string, uint64_t> opCounts;
  /// Why cases were not compared, with how often.
  std::map<std::string, uint64_t> reasons;
  std::map<std::string, PatternCount> patterns = {};
  /// The ops on which the subject fired.
  OpSet actedOn = {};
  /// What was not generated, because the tool does not read it as we do.
  OpSet leftOut = {};
  /// The seeds that could not be used.
  uint64_t unusedSeeds = 0;
  Provenance provenance = {};
};

/// Makes sure that `folder` can be written, and sets an earlier summary there
/// aside as `summary.N.json`.
llvm::Error prepareFolder(llvm::StringRef folder);

/// Joins the campaigns in `folders` into `out`, and groups their findings
/// again. The shards of a fixed number of cases give those of one campaign.
llvm::Expected<Summary> merge(llvm::ArrayRef<std::string> folders,
                              llvm::StringRef out,
                              const Environment &environment);

/// Counts `reason` without its numbers, so that like reasons add up.
void countReason(std::map<std::string, uint64_t> &reasons,
                 llvm::StringRef reason);
void printCommonest(llvm::raw_ostream &stream, llvm::StringRef title,
                    const std::map<std::string, uint64_t> &reasons);

} // namespace assay

#endif // ASSAY_CAMPAIGN_SUMMARY_H
