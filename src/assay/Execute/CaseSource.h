#ifndef ASSAY_EXECUTE_CASESOURCE_H
#define ASSAY_EXECUTE_CASESOURCE_H

#include "assay/Execute/Environment.h"

#include <variant>

namespace assay {

/// The bytes from which a case's choices are read.
struct ChoiceBytes {
  std::vector<uint8_t> get() const;

  /// Those of case `index` of `seed`, unless they are `given`.
  uint64_t seed = 0, index = 0;
  std::optional<std::string> given = {};
};

/// A module as its author wrote it.
struct FileSource {
  llvm::Expected<Case> make(mlir::MLIRContext &context,
                            const Environment &environment) const;

  Chunk chunk;
};

/// A generated program.
struct ProgramSource {
  llvm::Expected<Case> make(mlir::MLIRContext &context,
                            const Environment &environment) const;

  ChoiceBytes choices;
  /// The profile, or the name of the target that has one and draws a pipeline.
  std::variant<Profile, std::string> kind = Profile::general();
};

/// A generated kernel: a small open function around one op.
struct KernelSource {
  llvm::Expected<Case> make(mlir::MLIRContext &context,
                            const Environment &environment) const;

  ChoiceBytes choices;
  Profile profile = Profile::general();
  /// One of `kernelOpsOf`. If it is empty, one is drawn.
  std::string op = {};
};

/// A variation on a module.
struct MutantSource {
  llvm::Expected<Case> make(mlir::MLIRContext &context,
                            const Environment &environment) const;

  Chunk seed;
  ChoiceBytes choices;
  /// The target that draws a pipeline for it.
  /// With one, signatures stay as they are.
  std::optional<std::string> target = {};
  /// The text of a module from which ops may be spliced in.
  std::string donor = {};
  /// A mutant with an op that this disables gives way to its seed.
  std::optional<Profile> limits = {};
};

/// Where the module of a case comes from. A variant and not a base class, so
/// that it can be sent to a worker.
using CaseSource =
    std::variant<FileSource, ProgramSource, MutantSource, KernelSource>;

/// Reads, generates or mutates the module.
llvm::Expected<Case> makeCase(const CaseSource &source,
                              mlir::MLIRContext &context,
                              const Environment &environment);

/// The name of the module's file, for messages.
std::string fileOf(const CaseSource &source);

/// The most fuel that a run of `module` gets this time, if that is rationed.
std::optional<uint64_t> rationOf(const CaseSource &source,
                                 mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_EXECUTE_CASESOURCE_H
