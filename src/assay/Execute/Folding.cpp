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

} // namespace assay
