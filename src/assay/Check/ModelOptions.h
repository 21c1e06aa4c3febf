#ifndef ASSAY_CHECK_MODELOPTIONS_H
#define ASSAY_CHECK_MODELOPTIONS_H

#include "assay/Check/Check.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

class ModulePair;

/// What the flags for models ask of a check.
struct ModelOptions {
  /// The only entry point to check, by its name or path. Empty for all.
  std::string entry = {};
  /// As `--input` takes them. If there are any, no others are drawn.
  std::vector<std::string> inputs = {};
  bool isNative = false;
  bool drawsWeights = false;
  /// Whether the outcome is for the user, and so is worth further runs: to name
  /// the pass and the place at fault, and to warn.
  bool explains = false;
  /// If set, it checks each entry point in the interpreter's place.
  std::function<Outcome(ModulePair &, mlir::FunctionOpInterface)> checkEntry =
      {};

  /// Whether `function`, at `path` in its module, is to be checked.
  bool selects(mlir::FunctionOpInterface function, llvm::StringRef path) const {
    return entry.empty() || entry == function.getName() || entry == path;
  }
};

/// The model options of `options`, or the defaults.
inline const ModelOptions &modelOf(const CheckOptions &options) {
  static const ModelOptions defaults;
  return options.model ? *options.model : defaults;
}

inline void setModel(CheckOptions &options, ModelOptions model) {
  options.model = std::make_shared<ModelOptions>(std::move(model));
}

} // namespace assay

#endif // ASSAY_CHECK_MODELOPTIONS_H
