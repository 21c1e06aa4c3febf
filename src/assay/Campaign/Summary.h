#ifndef ASSAY_CAMPAIGN_SUMMARY_H
#define ASSAY_CAMPAIGN_SUMMARY_H

#include "assay/Campaign/Finding.h"

namespace assay {

struct Tally {
  /// A target, or else the pipeline or command.
  std::string name, pipeline;
  uint64_t cases = 0, compared = 0, changed = 0, findings = 0;
};

/// What a campaign did: `summary.json`.
struct Summary {
  Tally total() const;
  /// 1 with a finding that is not known, 3 if nothing was compared, else 0.
  int exitStatus() const;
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
