// Reading and keeping what fuzzing campaigns leave behind.

#ifndef ASSAY_REPORT_CAMPAIGNS_H
#define ASSAY_REPORT_CAMPAIGNS_H

#include "assay/Report/Commands.h"
#include "assay/Report/History.h"

namespace assay::report {

/// One summary of a campaign.
struct Campaign {
  llvm::StringRef getText(llvm::StringRef key) const;
  int64_t getCount(llvm::StringRef key) const;
  const llvm::json::Array &getList(llvm::StringRef key) const;
  /// What it tested: the names of its targets.
  std::string getSubject() const;
  /// The text of a file in its folder. The page gets published, so there is
  /// nothing for a file outside.
  std::optional<std::string> readOwnFile(llvm::StringRef file) const;

  /// As the user named it.
  std::string folder;
  /// N for `summary.N.json`, which a later campaign has set aside.
  std::optional<unsigned> generation;
  /// Every field that the dashboard uses, with the right type. Those that the
  /// file lacks are empty, but for `name`, `date` and `parts`, and for `fired`
  /// and `judged`, which are then -1.
  llvm::json::Object fields;
};

/// The campaigns of `inputs.summaryFiles`, oldest first. It leaves out those
/// that another counts as well, such as shards beside their merged folder, and
/// those against planted faults, whose findings are nothing wrong.
llvm::Expected<std::vector<Campaign>> readCampaigns(Inputs &inputs,
                                                    llvm::raw_ostream &err);

/// Reads a planted.json, and gives it the `name` of its folder.
llvm::Expected<llvm::json::Object> readPlanted(llvm::StringRef path);

/// Copies the campaign in the folder `options.results` into the history, with
/// its new findings, and gives the folder of the copy.
llvm::Expected<std::string> recordCampaign(const RecordOptions &options);

} // namespace assay::report

#endif // ASSAY_REPORT_CAMPAIGNS_H
