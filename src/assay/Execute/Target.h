// Drawing and checking cases in this process.

#ifndef ASSAY_EXECUTE_TARGET_H
#define ASSAY_EXECUTE_TARGET_H

#include "assay/Registry/Target.h"

#include <deque>

namespace assay {

class Registry;

/// A generated module, and the pipeline to run on it.
struct Case : Generated {
  std::string pipeline;
};

/// The fuel that a campaign gives a run. Generated programs take thousands of
/// steps, and a mutant may never end.
inline constexpr uint64_t generatedFuel = 5'000'000;

const Target *findTarget(const Registry &registry, llvm::StringRef name);

/// The target that has `pipeline` among its passes, or null.
const Target *findTargetOf(const Registry &registry, llvm::StringRef pipeline);

/// `options`, with what the target that claims `pipeline`, if any, adds.
CheckOptions withTarget(const Registry &registry, CheckOptions options,
                        llvm::StringRef pipeline, mlir::ModuleOp module);

/// Draws one of the target's pipelines for `module`. Empty if it has none.
std::string drawPipeline(const Target &target, mlir::ModuleOp module,
                         Choices &choices);

/// Draws a case for `target`. This is all that RapidCheck, libFuzzer and a
/// campaign need to turn their bytes into a test.
Case drawCase(const Registry &registry, mlir::MLIRContext &context,
              const Target &target, llvm::ArrayRef<uint8_t> bytes);

/// Runs `pipeline` on a copy of `module` in this process, and checks that the
/// result verifies, keeps the invariants of `options` and refines `module`.
Outcome check(const Registry &registry, mlir::ModuleOp module,
              llvm::StringRef pipeline, const CheckOptions &options = {});

/// The same, with the invariants of the target that claims the pipeline.
Outcome checkCase(const Registry &registry, const Case &drawn,
                  const CheckOptions &options = {});

// The same on the registry of the process, whose targets are these.
std::deque<Target> &targets();
const Target *findTarget(llvm::StringRef name);
const Target *findTargetOf(llvm::StringRef pipeline);
CheckOptions withTarget(CheckOptions options, llvm::StringRef pipeline,
                        mlir::ModuleOp module);
Case drawCase(mlir::MLIRContext &context, const Target &target,
              llvm::ArrayRef<uint8_t> bytes);
Outcome checkCase(const Case &drawn, const CheckOptions &options = {});

} // namespace assay

#endif // ASSAY_EXECUTE_TARGET_H
