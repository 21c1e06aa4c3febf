#ifndef ASSAY_CAMPAIGN_PROGRESS_H
#define ASSAY_CAMPAIGN_PROGRESS_H

#include "assay/Campaign/Summary.h"

namespace assay {

/// What a campaign says while it runs. On a terminal, one line is kept current.
class Progress {
public:
  explicit Progress(llvm::raw_ostream &log) : log(log) {}

  /// Prints the counts, if it is time to.
  void update(const Summary &summary);
  void announce(const Finding &finding, llvm::StringRef folder);
  /// The stream, with the current line wiped.
  llvm::raw_ostream &clear();

private:
  llvm::raw_ostream &log;
  double lastSeconds = 0;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_PROGRESS_H
