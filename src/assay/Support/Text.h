#ifndef ASSAY_SUPPORT_TEXT_H
#define ASSAY_SUPPORT_TEXT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay {

/// The headline of a message of several lines.
inline std::string firstLine(llvm::StringRef text) {
  return text.split('\n').first.str();
}

} // namespace assay

#endif // ASSAY_SUPPORT_TEXT_H
