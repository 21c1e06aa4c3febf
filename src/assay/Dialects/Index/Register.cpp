#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Index/Semantics.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"

using namespace mlir;

void assay::dialects::addIndex(Registry &registry) {
  registry.addDialect<index::IndexDialect>();
  addIndexSemantics(registry.semantics());
  registry.facts()
      .addRole<index::CmpOp, index::MinSOp, index::MinUOp, index::MaxSOp,
               index::MaxUOp>(OpRole::Comparison);
  gen::addIndexKernels(registry.grammar().kernels());
}
