#include "assay/Campaign/DeadEnds.h"

#include "llvm/ADT/STLExtras.h"

namespace assay {

void DeadEnds::add(const Signals &traits, bool hasVerdict) {
  for (uint64_t trait : traits) {
    Record &record = records[trait];
    bool wasDeadEnd = record.isDeadEnd();
    ++(hasVerdict ? record.verdicts : record.wasted);
    if (record.isDeadEnd() == wasDeadEnd)
      continue;
    auto place = llvm::lower_bound(found, trait);
    if (wasDeadEnd)
      found.erase(place);
    else
      found.insert(place, trait);
  }
}

} // namespace assay
