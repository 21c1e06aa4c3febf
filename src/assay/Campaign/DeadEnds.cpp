#include "assay/Campaign/DeadEnds.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

// The blame for a case goes mostly to those of its ops with the worst record.
void DeadEnds::add(StringRef opNames, bool hasVerdict) {
  SmallVector<StringRef, 32> lines;
  SplitString(opNames, lines, "\n");
  SmallSetVector<StringRef, 32> names(llvm::from_range, lines);
  auto suspicionOf = [&](StringRef name) {
    const Record &record = records[name];
    return (record.blame + 1) / (record.verdicts + 1);
  };
  double total = 0;
  for (StringRef name : names)
    total += suspicionOf(name);
  for (StringRef name : names) {
    double share = suspicionOf(name) / total;
    Record &record = records[name];
    bool wasDeadEnd = record.isDeadEnd();
    if (hasVerdict)
      ++record.verdicts;
    else
      record.blame += share;
    if (record.isDeadEnd() && !wasDeadEnd)
      found.push_back(name.str());
    else if (wasDeadEnd && !record.isDeadEnd())
      std::erase(found, name);
  }
}

} // namespace assay
