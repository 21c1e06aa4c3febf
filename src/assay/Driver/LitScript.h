#ifndef ASSAY_DRIVER_LITSCRIPT_H
#define ASSAY_DRIVER_LITSCRIPT_H

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace assay {

/// One program of a `RUN` line, as the shell would start it.
struct LitCommand {
  /// The program, then its arguments. `%s`, `%t` and the like are still there.
  std::vector<std::string> words;
  /// The files of `<` and `>`; empty if there is none.
  std::string input = {}, output = {};
  /// Whether the command before it is piped into it.
  bool readsPipe = false;
};

using LitLine = std::vector<LitCommand>;

/// The `RUN` lines of `text`, joined where they go on, and with what `DEFINE`
/// and `REDEFINE` have defined expanded. Nothing is run.
std::vector<LitLine> readLitScript(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_DRIVER_LITSCRIPT_H
