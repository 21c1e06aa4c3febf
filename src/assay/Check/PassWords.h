#ifndef ASSAY_CHECK_PASSWORDS_H
#define ASSAY_CHECK_PASSWORDS_H

#include "llvm/ADT/StringExtras.h"

namespace assay {

/// The words of a pipeline or of a tool's command line that may name a pass.
inline llvm::SmallVector<llvm::StringRef>
passesNamedIn(llvm::StringRef subject) {
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(subject, words, " \t\n,(){}='\"|");
  for (llvm::StringRef &word : words)
    word = word.ltrim('-');
  return words;
}

} // namespace assay

#endif // ASSAY_CHECK_PASSWORDS_H
