#include "assay/Dialects/Dialects.h"

#include "assay/Interpreter/Ops/Ops.h"

void assay::dialects::addBuiltin(Registry &registry) {
  for (auto addOps :
       {addIntegerOps, addFloatOps, addGlobalOps, addMathOps, addComplexOps,
        addValueOps, addCallOps, addBranchOps, addScfOps, addAffineOps,
        addMemRefOps, addViewOps, addTensorOps, addBufferizationOps,
        addLinalgOps, addVectorOps, addVectorMemoryOps, addLlvmValueOps,
        addLlvmMemoryOps})
    addOps(registry.semantics());
}
