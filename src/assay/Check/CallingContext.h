#ifndef ASSAY_CHECK_CALLINGCONTEXT_H
#define ASSAY_CHECK_CALLINGCONTEXT_H

#include "llvm/ADT/StringRef.h"

namespace assay {

/// Something that a caller may do, and that plain runs do not.
enum class CallingContext {
  Plain,
  /// Buffer arguments share their memory wherever their types allow.
  AliasedArguments,
  /// The function has been called before, and its globals remember.
  SecondCall,
  /// External functions overwrite the buffers that they are given.
  WritingExternals,
  /// Buffer arguments are no more aligned than the original needs.
  LeastAlignment,
};

/// As findings store it: `second-call`.
llvm::StringRef nameOf(CallingContext context);
/// The end of a sentence: `on a second call`.
llvm::StringRef describe(CallingContext context);

} // namespace assay

#endif // ASSAY_CHECK_CALLINGCONTEXT_H
