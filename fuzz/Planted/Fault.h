// Passes that are wrong on purpose, to measure what a campaign would catch.

#ifndef ASSAY_FUZZ_PLANTED_FAULT_H
#define ASSAY_FUZZ_PLANTED_FAULT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"

#include <functional>
#include <memory>
#include <vector>

namespace assay::planted {

struct Editor : mlir::IRRewriter {
  Editor(mlir::MLIRContext *context, bool slips)
      : IRRewriter(context), slips(slips) {}

  /// Whether to make the mistake. Without it every pass here is correct, which
  /// shows that what a campaign finds is the fault that was planted.
  const bool slips;
  /// Makes the pass fail.
  bool declined = false;
};

using Rewrite = std::function<void(Editor &, mlir::ModuleOp)>;

/// The pass `planted-NAME`.
struct Fault {
  const char *name;
  const char *mistake;
  Rewrite rewrite;
  /// Makes a pass whose dependent dialects this one needs too.
  std::unique_ptr<mlir::Pass> (*model)() = nullptr;
};

/// Applies `rewrite` to each op of its type, innermost first, inserting before
/// that op. It may erase the op and earlier ones, but no later one.
template <typename Op>
Rewrite each(void (*rewrite)(Editor &, Op)) {
  return [rewrite](Editor &editor, mlir::ModuleOp module) {
    module.walk([&](Op op) {
      editor.setInsertionPoint(op);
      rewrite(editor, op);
    });
  };
}

/// Whether `op` may do anything but compute its results.
bool hasEffects(mlir::Operation *op);

std::vector<Fault> scalarFaults();
std::vector<Fault> controlFaults();
std::vector<Fault> memoryFaults();
std::vector<Fault> callFaults();
std::vector<Fault> transformFaults();
std::vector<Fault> subtleFaults();

} // namespace assay::planted

#endif // ASSAY_FUZZ_PLANTED_FAULT_H
