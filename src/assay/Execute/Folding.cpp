#include "assay/Execute/Folding.h"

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
  copy->getBody()->walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    SmallVector<Value> results;
    if (succeeded(rewriter.tryFold(op, results)) && !results.empty())
      rewriter.replaceOp(op, results);
  });
  return copy;
}

} // namespace assay
