#ifndef ASSAY_SUPPORT_TEXT_H
#define ASSAY_SUPPORT_TEXT_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

#include <string>

namespace assay {

/// The headline of a message of several lines.
inline std::string firstLine(llvm::StringRef text) {
  return text.split('\n').first.str();
}

inline llvm::SmallVector<llvm::StringRef> linesOf(llvm::StringRef text) {
  text.consume_back("\n");
  return llvm::to_vector(llvm::split(text, '\n'));
}

/// `bytes`, with a replacement character for whatever is not UTF-8.
inline std::string asUTF8(llvm::StringRef bytes) {
  return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

} // namespace assay

#endif // ASSAY_SUPPORT_TEXT_H
