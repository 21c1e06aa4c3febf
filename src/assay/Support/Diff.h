#ifndef ASSAY_SUPPORT_DIFF_H
#define ASSAY_SUPPORT_DIFF_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay {

/// Every line of two short texts, marked with `-`, `+` or a space.
std::string diffLines(llvm::StringRef before, llvm::StringRef after);

} // namespace assay

#endif // ASSAY_SUPPORT_DIFF_H
