// Inputs that are not drawn: from the command line, and from findings.

#ifndef ASSAY_EXECUTE_MODEL_GIVENINPUTS_H
#define ASSAY_EXECUTE_MODEL_GIVENINPUTS_H

#include "assay/Execute/Model/Array.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace assay {

/// Inputs with more scalars than this are not written into a finding or a
/// report.
inline constexpr size_t mostInlineScalars = 4096;

/// The values of `--input`, one for each leaf of the arguments of `entry`. An
/// error names the argument.
llvm::Expected<Arrays> readGivenInputs(llvm::ArrayRef<std::string> values,
                                       mlir::FunctionOpInterface entry,
                                       uint64_t mostBytes);

/// To the form of `Outcome::inputs`, whatever their size; empty if one has no
/// such form. And back; nothing if `text` does not fit `entry`.
std::string printArrays(const Arrays &inputs, mlir::FunctionOpInterface entry);
std::optional<Arrays> parseArrays(llvm::StringRef text,
                                  mlir::FunctionOpInterface entry);

/// Keeps the large inputs of one finding in .npy files beside it. Its `INPUTS`
/// then has `"name.npy" : tensor<...>` for each.
class InputFiles {
public:
  explicit InputFiles(std::string finding) : finding(std::move(finding)) {}

  /// Writes those of `inputs`, and gives `inputs` with their names: relative to
  /// the finding, or else absolute.
  llvm::Expected<std::string> store(llvm::StringRef inputs, bool isRelative);
  /// Removes what was written for earlier inputs than the last.
  void removeOutdated();
  /// The reverse of `store`.
  llvm::Expected<std::string> load(llvm::StringRef inputs) const;

private:
  std::string pathOf(llvm::StringRef name) const;

  std::string finding;
  std::vector<std::string> written, current;
};

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_GIVENINPUTS_H
