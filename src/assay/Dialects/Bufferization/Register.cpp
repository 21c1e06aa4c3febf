#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Bufferization/Semantics.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"

using namespace mlir;

void assay::dialects::addBufferization(Registry &registry) {
  registry.addDialect<bufferization::BufferizationDialect>();
  addBufferizationSemantics(registry.semantics());
  registry.terms().addRole(
      TermRole::Moves, "bufferization",
      "alloc_tensor clone dealloc dealloc_tensor materialize_in_destination "
      "to_buffer to_tensor");
  registry.facts().addRole<bufferization::DeallocOp>(OpRole::Deallocation);
  registry.facts()
      .addRole<bufferization::AllocTensorOp, bufferization::CloneOp,
               bufferization::MaterializeInDestinationOp,
               bufferization::ToBufferOp, bufferization::ToTensorOp>(
          OpRole::Bufferization);
  registry.facts()
      .addRole<bufferization::ToTensorOp,
               bufferization::MaterializeInDestinationOp>(
          OpRole::AssumesNoAliasing);
  gen::addBufferizationKernels(registry.grammar().kernels());
}
