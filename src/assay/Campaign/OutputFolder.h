#ifndef ASSAY_CAMPAIGN_OUTPUTFOLDER_H
#define ASSAY_CAMPAIGN_OUTPUTFOLDER_H

#include "assay/Campaign/Summary.h"

namespace assay {

/// The folder that a campaign writes to. Several may do so at once.
class OutputFolder {
public:
  OutputFolder(std::string root, const Environment &environment)
      : root(std::move(root)), environment(environment) {}
  OutputFolder(const OutputFolder &) = delete;
  ~OutputFolder();

  /// Prepares the folder. If another campaign is running there, that keeps
  /// `summary.json`, and this one gets a `summary.N.json` and says so in `log`.
  llvm::Error open(llvm::raw_ostream &log);

  /// Where `finding` goes, from the campaign's folder.
  static std::string placeOf(const Finding &finding);
  llvm::Error store(const Finding &finding) const;
  /// Also lists the draft, if there is one.
  llvm::Error store(Summary summary) const;

  /// Stores a failure as it is, in case the campaign is killed while that is
  /// being reduced.
  llvm::Error storeDraft(Finding failure, uint64_t index);
  /// Stores `summary` without the draft, and removes its file unless that has
  /// become a finding.
  llvm::Error dropDraft(const Summary &summary);

private:
  std::string root, summaryPath;
  const Environment &environment;
  int lock = -1;
  bool isTaken = false;
  std::optional<Finding> draft;
  /// Whether a file of its name was there before.
  bool isDraftOld = false;
};

/// The paths of `summary.json` and of each `summary.N.json` beside it.
std::vector<std::string> findSummaries(llvm::StringRef folder);

} // namespace assay

#endif // ASSAY_CAMPAIGN_OUTPUTFOLDER_H
