#ifndef ASSAY_EXECUTE_TARGET_H
#define ASSAY_EXECUTE_TARGET_H

#include "assay/Check/Check.h"
#include "assay/Generator/Generator.h"

#include <deque>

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
};

/// Every target. Add to it before an executor starts.
std::deque<Target> &targets();
const Target *findTarget(llvm::StringRef name);

/// The target that has `pipeline` among its passes, or null.
const Target *findTargetOf(llvm::StringRef pipeline);

/// `options`, with what the target that claims `pipeline`, if any, adds.
CheckOptions withTarget(CheckOptions options, llvm::StringRef pipeline,
                        mlir::ModuleOp module);

/// A generated module, and the pipeline to run on it.
struct Case : Generated {
  std::string pipeline;
};

/// Draws one of the target's pipelines for `module`. Empty if it has none.
std::string drawPipeline(const Target &target, mlir::ModuleOp module,
                         Choices &choices);

/// Draws a case for `target`. This is all that RapidCheck, libFuzzer and a
/// campaign need to turn their bytes into a test.
Case drawCase(mlir::MLIRContext &context, const Target &target,
              llvm::ArrayRef<uint8_t> bytes);

/// The fuel that a campaign gives a run. Generated programs take thousands of
/// steps, and a mutant may never end.
inline constexpr uint64_t generatedFuel = 5'000'000;

/// Checks a case in this process.
Outcome checkCase(const Case &drawn, const CheckOptions &options = {});

} // namespace assay

#endif // ASSAY_EXECUTE_TARGET_H
