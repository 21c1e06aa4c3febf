#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Gpu/Semantics.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace mlir;

void assay::dialects::addGpu(Registry &registry) {
  registry.addDialect<gpu::GPUDialect>();
  addGpuSemantics(registry.semantics());
  registry.facts().addRole<gpu::LaunchOp, gpu::LaunchFuncOp>(OpRole::Unordered);
  registry.facts().addRole<gpu::AllocOp>(OpRole::HeapAllocation);
  registry.facts().addRole<gpu::DeallocOp>(OpRole::Deallocation);
}
