#ifndef ASSAY_CAMPAIGN_DEADENDS_H
#define ASSAY_CAMPAIGN_DEADENDS_H

#include "assay/Execute/Feedback.h"

#include <unordered_map>

namespace assay {

/// The traits with which cases come to nothing: the subject refuses them, or
/// there is nothing to compare. A trait is such as an op on one element type.
class DeadEnds {
public:
  void add(const Signals &traits, bool hasVerdict);
  /// In order.
  const Signals &traits() const { return found; }

private:
  struct Record {
    unsigned wasted = 0, verdicts = 0;

    bool isDeadEnd() const { return wasted >= 3 + 4 * verdicts; }
  };

  std::unordered_map<uint64_t, Record> records;
  Signals found;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_DEADENDS_H
