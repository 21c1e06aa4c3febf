#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Affine/Emitters.h"
#include "assay/Dialects/Affine/Semantics.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"

using namespace mlir;

void assay::dialects::addAffine(Registry &registry) {
  registry.addDialect<affine::AffineDialect>();
  addAffineSemantics(registry.semantics());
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
