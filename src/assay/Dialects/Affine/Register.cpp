#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Affine/Semantics.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

void assay::dialects::addAffine(Registry &registry) {
  registry.addDialect<affine::AffineDialect>();
  addAffineSemantics(registry.semantics());
  registry.terms().addRole(
      TermRole::Moves, "affine",
      "for if parallel load store vector_load vector_store dma_start "
      "dma_wait prefetch");
  registry.terms().addRole(TermRole::ReadsOperands, "affine",
                           "apply min max delinearize_index linearize_index");
  registry.facts()
      .addRole<affine::AffineLoadOp, affine::AffineStoreOp,
               affine::AffineApplyOp>(OpRole::Plumbing);
  registry.facts()
      .addRole<affine::AffineMinOp, affine::AffineMaxOp, affine::AffineForOp>(
          OpRole::Comparison);
  registry.facts().addRole<affine::AffineStoreOp>(OpRole::Store);
  gen::addAffineEmitters(registry.grammar());
  gen::addNestEmitters(registry.grammar());
  gen::addStagingEmitters(registry.grammar());
  registry.facts().addRole<affine::AffineParallelOp>(OpRole::Unordered);
  registry.facts().addRole<affine::AffineDmaStartOp>(OpRole::AssumesNoAliasing);
  gen::addAffineKernels(registry.grammar().kernels());
  gen::addAffineLoopKernels(registry.grammar().kernels());
}
