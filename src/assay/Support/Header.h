#ifndef ASSAY_SUPPORT_HEADER_H
#define ASSAY_SUPPORT_HEADER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace assay {

/// The `// KEY: value` comments at the top of a finding or a corpus case.
class Header {
public:
  /// The version that is written, and the latest that is read.
  static constexpr unsigned format = 1;

  /// Reads the leading comments of `text`. Refuses a later format.
  static llvm::Expected<Header> parse(llvm::StringRef text,
                                      llvm::StringRef file);

  /// The value of `key`, or the empty string.
  llvm::StringRef operator[](llvm::StringRef key) const;

  /// Adds or replaces a field; an empty value removes it. A value of several
  /// lines repeats its key on each, so no value can end the comment.
  void set(llvm::StringRef key, llvm::StringRef value);

  std::string print() const;

private:
  std::vector<std::pair<std::string, std::string>> fields;
};

/// `text` without the `// KEY: value` lines of its header. Prose is kept.
std::string withoutHeader(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_SUPPORT_HEADER_H
