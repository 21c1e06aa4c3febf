#ifndef ASSAY_EXECUTE_JOB_H
#define ASSAY_EXECUTE_JOB_H

#include "assay/Execute/Target.h"
#include "assay/Support/Source.h"

namespace assay {

/// What is being tested: a pipeline, or someone's tool.
struct Subject {
  std::string pipeline;
  /// A shell command from standard input to standard output.
  std::string command;

  const std::string &name() const {
    return command.empty() ? pipeline : command;
  }
};

/// What all jobs of a run share.
struct Environment {
  /// A single-threaded context with the common dialects loaded.
  std::unique_ptr<mlir::MLIRContext> makeContext() const;

  const mlir::DialectRegistry *registry = nullptr;
  Limits limits;
  CheckOptions options;
  /// Processor time for one pass, after which it hangs.
  double passSeconds = 30;
  /// The address space that a child may add to what it starts with.
  uint64_t childBytes = uint64_t(8) << 30;
};

/// One module to check.
struct Job {
  enum Task {
    Check,
    /// Only runs the module: `pass` if it is defined.
    RunAlone,
    /// Only runs the pipeline, for `Result::after`.
    Transform,
    /// Only runs `entry`; `Outcome::actual` is then its results, one a line.
    Evaluate,
  };

  Task task = Check;
  Subject subject;
  /// The module. If it has no text, the module is generated.
  Chunk source;
  /// If it has text, this is checked against `source` and nothing is run.
  Chunk after;

  /// Whether choices generate the module or, with a source, mutate it.
  bool usesChoices = false;
  /// The choices; if empty, those of case `index` of `seed`.
  std::string choices;
  uint64_t seed = 0, index = 0;
  /// Supplies the profile, and the pipeline if the subject has none.
  std::string target;
  Profile profile = Profile::general();

  /// Inputs to try first.
  std::string entry, inputs;
  /// Makes the job inconclusive if the module itself is undefined.
  bool needsDefined = false;
  bool wantsAfter = false, wantsOpCounts = false;
  /// If not 0, replaces `Environment::passSeconds`.
  double passSeconds = 0;
};

struct Result {
  Outcome outcome;
  /// The transformed module, if it was wanted and is valid.
  std::string after;
  uint64_t ops = 0;
  Features features;
  /// One line for each op of the module, if wanted.
  std::string opNames;
};

/// Reads, generates or mutates the module of `job`.
llvm::Expected<Case> makeCase(const Job &job, mlir::MLIRContext &context,
                              const Limits &limits);

} // namespace assay

#endif // ASSAY_EXECUTE_JOB_H
