#ifndef ASSAY_CHECK_PIPELINE_H
#define ASSAY_CHECK_PIPELINE_H

#include "assay/Check/Outcome.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <vector>

namespace mlir {
class PassManager;
} // namespace mlir

namespace assay {

class Facts;

/// What running a pipeline did.
struct PipelineRun {
  enum Status { Succeeded, Failed, LeftInvalidIR };

  Status status = Succeeded;
  /// The pass that failed or left invalid IR.
  std::string pass;
  /// Messages without their locations, one a line.
  std::string errors, remarks;
};

/// Passes that run one at a time, with the module verified after each, so that
/// a failure has a name.
class Pipeline {
public:
  /// Takes `builtin.module(...)`, or a bare list in which each pass is nested
  /// where it can run.
  static llvm::Expected<Pipeline> parse(llvm::StringRef text,
                                        mlir::MLIRContext &context);
  Pipeline(Pipeline &&) noexcept;
  Pipeline &operator=(Pipeline &&) noexcept;
  ~Pipeline();

  /// `beforePass` is told the name of each pass as it starts.
  PipelineRun run(mlir::ModuleOp module,
                  const std::function<void(llvm::StringRef)> &beforePass = {});

  /// A pass may keep pointers into a module, which `mlir-opt` never shows, so
  /// each run gets a new one. From now on, those that `known` calls reusable
  /// are kept.
  void reusePasses(const Facts &known) { facts = &known; }

  /// The pipeline as the stock `mlir-opt --pass-pipeline` takes it.
  std::string stockText() const;

private:
  Pipeline();

  std::vector<std::string> steps;
  std::vector<std::unique_ptr<mlir::PassManager>> managers;
  const Facts *facts = nullptr;
};

/// One element for each pass, each with its own nesting: `func.func(a,b)` gives
/// `func.func(a)` and `func.func(b)`. Joined with commas they are a pipeline.
std::vector<std::string> splitPipeline(llvm::StringRef text);

/// Whether a pass or a pipeline of that name is known to this process.
bool isRegisteredPass(llvm::StringRef name);

/// The name of each pass of `pipeline`.
std::vector<std::string> passNamesOf(llvm::StringRef pipeline);

/// An element of a pipeline, taken apart.
struct PassText {
  explicit PassText(llvm::StringRef element);
  /// The value of an option; `true` if it has none, nothing if it is absent.
  std::optional<std::string> option(llvm::StringRef key) const;
  std::string str() const;

  /// `func.func(` and `)`, or empty.
  std::string opening, closing;
  std::string name;
  /// Each `key=value` or `key`.
  std::vector<std::string> options;
};

} // namespace assay

#endif // ASSAY_CHECK_PIPELINE_H
