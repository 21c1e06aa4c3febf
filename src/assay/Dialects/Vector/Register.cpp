#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Vector/Emitters.h"
#include "assay/Dialects/Vector/Schedules.h"
#include "assay/Dialects/Vector/Semantics.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

void assay::dialects::addVector(Registry &registry) {
  registry.addDialect<vector::VectorDialect>();
  addVectorSemantics(registry.semantics());
  addVectorMemorySemantics(registry.semantics());
  addVectorReductionSemantics(registry.semantics());
  registry.facts().addRole<vector::PrintOp>(OpRole::Plumbing);
  gen::addVectorEmitters(registry.grammar());
  addVectorSchedules(registry.schedules());
  gen::addVectorKernels(registry.grammar().kernels());
  gen::addVectorMaskKernels(registry.grammar().kernels());
  gen::addVectorMemoryKernels(registry.grammar().kernels());
  gen::addVectorReductionKernels(registry.grammar().kernels());
}
