#include "assay/Support/Diff.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"

#include <vector>

using namespace llvm;

std::string assay::diffLines(StringRef before, StringRef after) {
  SmallVector<StringRef> old, changed;
  before.rtrim().split(old, '\n');
  after.rtrim().split(changed, '\n');
  size_t width = changed.size() + 1;
  constexpr size_t mostCells = 1 << 22;
  if ((old.size() + 1) * width > mostCells)
    return "(too long to compare)\n";

  // The length of the longest common subsequence of each pair of suffixes.
  std::vector<unsigned> common((old.size() + 1) * width, 0);
  auto at = [&](size_t i, size_t j) -> unsigned & {
    return common[i * width + j];
  };
  for (size_t i = old.size(); i-- > 0;)
    for (size_t j = changed.size(); j-- > 0;)
      at(i, j) = old[i] == changed[j] ? at(i + 1, j + 1) + 1
                                      : std::max(at(i + 1, j), at(i, j + 1));

  std::string text;
  for (size_t i = 0, j = 0; i < old.size() || j < changed.size();) {
    bool hasOld = i < old.size(), hasNew = j < changed.size();
    if (hasOld && hasNew && old[i] == changed[j]) {
      text += (" " + old[i++] + "\n").str();
      ++j;
    } else if (hasOld && (!hasNew || at(i + 1, j) >= at(i, j + 1))) {
      text += ("-" + old[i++] + "\n").str();
    } else {
      text += ("+" + changed[j++] + "\n").str();
    }
  }
  return text;
}
