// What MLIR's `--mlir-print-ir-*` flags write.

#ifndef ASSAY_SUPPORT_DUMPS_H
#define ASSAY_SUPPORT_DUMPS_H

#include "assay/Support/Source.h"

#include <optional>

namespace assay {

/// A line such as
/// `// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- //`.
struct DumpHeading {
  /// Nothing for any other line.
  static std::optional<DumpHeading> parse(llvm::StringRef line);

  bool isOfSameRun(const DumpHeading &other) const {
    return pass == other.pass && anchor == other.anchor;
  }

  bool isBefore = false, hasFailed = false;
  /// Its flag, or for want of that its class.
  std::string pass;
  /// The op that it runs on.
  std::string anchor;
};

/// `dump` without what the tool wrote after it: its diagnostics and its output.
std::string trimDump(llvm::StringRef dump);

/// Whether `file` has a name such as `--mlir-print-ir-tree-dir` gives, and
/// starts as a dump does.
bool isTreeDump(const std::string &file);

/// Such files of one folder, as one log in the order of their numbers.
llvm::Expected<Source> readTreeDumps(llvm::ArrayRef<std::string> files,
                                     const Limits &limits);

} // namespace assay

#endif // ASSAY_SUPPORT_DUMPS_H
