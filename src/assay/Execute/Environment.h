#ifndef ASSAY_EXECUTE_ENVIRONMENT_H
#define ASSAY_EXECUTE_ENVIRONMENT_H

#include "assay/Execute/Target.h"
#include "assay/Support/Source.h"

namespace assay {

/// The registry of the functions and defaults that are given none. It starts
/// with the built-in dialects, and with no target.
Registry &processRegistry();

/// What is being tested, as findings store it: a pipeline, or someone's tool.
struct Subject {
  std::string pipeline;
  /// A shell command from standard input to standard output.
  std::string command;

  bool isTool() const { return !command.empty(); }
  const std::string &name() const { return isTool() ? command : pipeline; }
};

/// What all cases of a run share.
struct Environment {
  /// The defaults, on all that `known` has. It must outlive the result.
  static Environment of(const Registry &known);

  /// A single-threaded context with the common dialects loaded.
  std::unique_ptr<mlir::MLIRContext> makeContext() const;

  const mlir::DialectRegistry *registry = nullptr;
  Limits limits;
  CheckOptions options;
  /// Processor time for one pass, after which it hangs.
  double passSeconds = 30;
  /// The address space that a child may add to what it starts with.
  uint64_t childBytes = uint64_t(8) << 30;
  const Registry *tables = &processRegistry();
};

/// What came of one case.
struct Result {
  Outcome outcome;
  /// The transformed module, if it was wanted and is valid.
  std::string after;
  uint64_t ops = 0;
  Features features;
  /// One line for each op of the module, if wanted.
  std::string opNames;
  std::vector<std::string> furtherFeatures = {};
};

} // namespace assay

#endif // ASSAY_EXECUTE_ENVIRONMENT_H
