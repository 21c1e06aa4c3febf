#ifndef ASSAY_CAMPAIGN_DEADENDS_H
#define ASSAY_CAMPAIGN_DEADENDS_H

#include "llvm/ADT/StringMap.h"

#include <string>
#include <vector>

namespace assay {

/// The ops with which cases come to nothing: the subject refuses them, or there
/// is nothing to compare.
class DeadEnds {
public:
  /// `opNames` has a line for each op of a case.
  void add(llvm::StringRef opNames, bool hasVerdict);
  const std::vector<std::string> &ops() const { return found; }

private:
  struct Record {
    /// Its part in the cases that came to nothing.
    double blame = 0;
    unsigned verdicts = 0;

    bool isDeadEnd() const { return blame >= 2 + 2 * verdicts; }
  };

  llvm::StringMap<Record> records;
  std::vector<std::string> found;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_DEADENDS_H
