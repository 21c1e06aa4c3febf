#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/MemRef/Emitters.h"
#include "assay/Dialects/MemRef/Schedules.h"
#include "assay/Dialects/MemRef/Semantics.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

void assay::dialects::addMemRef(Registry &registry) {
  registry.addDialect<memref::MemRefDialect>();
  addMemRefSemantics(registry.semantics());
  addMemRefViewSemantics(registry.semantics());
  registry.terms().addRole(
      TermRole::Moves, "memref",
      "alloca_scope atomic_rmw generic_atomic_rmw copy dealloc store");
  registry.terms().addRole(
      TermRole::ReadsOperands, "memref",
      "alloc alloca assume_alignment cast collapse_shape dim "
      "distinct_objects dma_start dma_wait expand_shape "
      "extract_strided_metadata load memory_space_cast prefetch rank "
      "realloc reinterpret_cast reshape subview transpose view");
  registry.terms().addRole(TermRole::ReadsAddress, "memref",
                           "extract_aligned_pointer_as_index");
  registry.facts()
      .addRole<memref::AllocOp, memref::AllocaOp, memref::LoadOp,
               memref::StoreOp, memref::GlobalOp, memref::GetGlobalOp,
               memref::DeallocOp>(OpRole::Plumbing);
  registry.facts().addRole<memref::AllocOp>(OpRole::HeapAllocation);
  registry.facts().addRole<memref::DeallocOp>(OpRole::Deallocation);
  registry.facts().addRole<memref::StoreOp>(OpRole::Store);
  gen::addBufferTypes(registry.grammar());
  gen::addMemRefEmitters(registry.grammar());
  gen::addAccessEmitters(registry.grammar());
  gen::addViewEmitters(registry.grammar());
  registry.facts().addRole<memref::DmaStartOp>(OpRole::AssumesNoAliasing);
  addMemRefSchedules(registry.schedules());
  gen::addMemRefKernels(registry.grammar().kernels());
  gen::addMemRefViewKernels(registry.grammar().kernels());
}
