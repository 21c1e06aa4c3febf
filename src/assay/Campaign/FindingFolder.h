#ifndef ASSAY_CAMPAIGN_FINDINGFOLDER_H
#define ASSAY_CAMPAIGN_FINDINGFOLDER_H

#include "assay/Campaign/Finding.h"

namespace assay {

/// The `findings` folder of a campaign.
class FindingFolder {
public:
  FindingFolder(std::string root, const Environment &environment)
      : root(std::move(root)), environment(environment) {}

  /// Where `finding` goes, from the campaign's folder.
  static std::string placeOf(const Finding &finding);

  llvm::Error store(const Finding &finding) const;

  /// Stores a failure as it is, in case the campaign is killed while that is
  /// being reduced.
  llvm::Error storeDraft(const Finding &failure);
  /// Removes the draft, if any, now that it counts for `finding`.
  void dropDraft(const Finding &finding);

private:
  std::string root;
  const Environment &environment;
  /// Unless a file of that name was there before.
  std::optional<std::string> draft;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_FINDINGFOLDER_H
