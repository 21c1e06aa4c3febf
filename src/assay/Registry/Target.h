#ifndef ASSAY_REGISTRY_TARGET_H
#define ASSAY_REGISTRY_TARGET_H

#include "assay/Check/Check.h"
#include "assay/Generator/Generator.h"

namespace assay {

/// A transform under test: what to generate for it, how to run it, and what
/// must hold beyond refinement.
struct Target {
  std::string name;
  /// Whenever a pipeline is just one of these passes, whoever wrote it, the
  /// invariants and remaps below apply.
  std::vector<std::string> passes;
  Profile profile = Profile::general();
  /// The pipeline for a generated module. If not set, one of `passes`.
  std::function<std::string(mlir::ModuleOp, Choices &)> choosePipeline;
  std::vector<Invariant> invariants;
  /// The changes of signature that `pass` asks for, which no bridge can guess.
  std::function<std::map<std::string, Remap>(const PassText &pass,
                                             mlir::ModuleOp)>
      remaps;
  /// Adds to a generated module what the generator does not write. It runs
  /// before `choosePipeline`, on the same few choices.
  std::function<void(mlir::ModuleOp, Choices &)> decorate = {};
};

} // namespace assay

#endif // ASSAY_REGISTRY_TARGET_H
