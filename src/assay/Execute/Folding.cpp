#include "assay/Execute/Folding.h"

#include "mlir/IR/Iterators.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

using namespace mlir;

namespace assay {

OwningOpRef<ModuleOp> foldedCopyOf(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  // It does as much as it can, whether or not that converges.
  (void)applyPatternsGreedily(*copy, FrozenRewritePatternSet(),
                              GreedyRewriteConfig().setUseTopDownTraversal());
  return copy;
}

OwningOpRef<ModuleOp> onceFoldedCopyOf(ModuleOp module) {
  OwningOpRef<ModuleOp> copy = module.clone();
  IRRewriter rewriter(module.getContext());
  ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) {});
  copy->getBody()->walk<WalkOrder::PostOrder, ReverseIterator>(
      [&](Operation *op) {
        rewriter.setInsertionPoint(op);
        SmallVector<Value> results;
        if (failed(rewriter.tryFold(op, results)))
          return WalkResult::advance();
        if (results.empty())
          return WalkResult(verify(op, /*verifyRecursively=*/false));
        rewriter.replaceOp(op, results);
        return WalkResult::advance();
      });
  return copy;
}

} // namespace assay
