#ifndef ASSAY_SUPPORT_FILES_H
#define ASSAY_SUPPORT_FILES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

/// An error with a message for the user.
inline llvm::Error makeError(const llvm::Twine &message) {
  return llvm::createStringError(message);
}

llvm::Expected<std::string> readFile(const llvm::Twine &path);

/// Writes a file so that it is whole or as it was, whatever happens meanwhile.
/// Makes its folder if need be. A link is followed, and a pipe or a device is
/// only written to.
llvm::Error writeFileAtomically(const llvm::Twine &path,
                                llvm::StringRef contents);

/// The given files, and the `.mlir` and `.mlirbc` files below the given
/// folders, each folder's sorted. What does not exist is kept, for whoever
/// reads it to report.
std::vector<std::string> findMlirFiles(llvm::ArrayRef<std::string> paths);

/// `text` as one word of a POSIX shell.
std::string shellQuote(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_SUPPORT_FILES_H
