#include "assay/Execute/Model/Bisect.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVector.h"

namespace assay {

Boundary bisectStages(size_t last, llvm::function_ref<Verdict(size_t)> judge) {
  Boundary boundary{0, last};
  auto open = llvm::to_vector(llvm::seq(std::min<size_t>(1, last), last));
  while (!open.empty()) {
    auto *middle = open.begin() + open.size() / 2;
    Verdict verdict = judge(*middle);
    if (verdict == Verdict::Pass) {
      boundary.right = *middle;
      open.erase(open.begin(), middle + 1);
    } else if (verdict == Verdict::Finding) {
      boundary.wrong = *middle;
      open.erase(middle, open.end());
    } else {
      open.erase(middle);
    }
  }
  return boundary;
}

} // namespace assay
