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
  registry.terms().addRole(
      TermRole::Moves, "vector",
      "bitcast broadcast compressstore contract deinterleave expandload "
      "extract extract_strided_slice from_elements gather insert "
      "insert_strided_slice interleave load mask maskedload maskedstore "
      "multi_reduction outerproduct print reduction scalable.extract "
      "scalable.insert scan scatter shape_cast shuffle store to_elements "
      "transfer_read transfer_write transpose type_cast");
  registry.terms().addRole(TermRole::ReadsOperands, "vector", "create_mask");
  registry.facts().addRole<vector::PrintOp>(OpRole::Plumbing);
  gen::addVectorEmitters(registry.grammar());
  addVectorSchedules(registry.schedules());
  gen::addVectorKernels(registry.grammar().kernels());
  gen::addVectorMaskKernels(registry.grammar().kernels());
  gen::addVectorMemoryKernels(registry.grammar().kernels());
  gen::addVectorReductionKernels(registry.grammar().kernels());
}
