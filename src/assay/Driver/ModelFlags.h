#ifndef ASSAY_DRIVER_MODELFLAGS_H
#define ASSAY_DRIVER_MODELFLAGS_H

#include "assay/Check/ModelOptions.h"
#include "assay/Driver/FileCases.h"
#include "assay/Driver/Invocation.h"

namespace assay {

/// `--entry`, `--input`, `--engine` and `--draw-weights`.
class ModelFlags {
public:
  /// Declares them, before `call.parse`. `entryHelp` says what `--entry` does.
  ModelFlags(Invocation &call, const char *entryHelp);
  ModelFlags(const ModelFlags &) = delete;

  /// After that, puts them into the environment of the call, if any was given.
  llvm::Error apply();

private:
  Invocation &call;
  ModelOptions model;
  std::string engine = "interpreter";
};

/// `environment`, for checks whose outcomes go to the user.
Environment explainingModels(Environment environment);

/// Compiling a model for every dump of a log takes too long. Gives one case in
/// place of `dumps`: the first module against the first dump that is wrong, or
/// else against the last. Dumps that are not one chain are left as they are.
FileCases bisectDumps(FileCases dumps, const Environment &environment);

} // namespace assay

#endif // ASSAY_DRIVER_MODELFLAGS_H
