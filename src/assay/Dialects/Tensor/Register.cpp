#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Tensor/Emitters.h"
#include "assay/Dialects/Tensor/Schedules.h"
#include "assay/Dialects/Tensor/Semantics.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

void assay::dialects::addTensor(Registry &registry) {
  registry.addDialect<tensor::TensorDialect>();
  gen::addTensorEmitters(registry.grammar());
  addTensorSemantics(registry.semantics());
  addTensorSchedules(registry.schedules());
  addTensorGatherSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "tensor",
                           "from_elements insert splat");
  registry.terms().addRole(
      TermRole::ReadsOperands, "tensor",
      "cast collapse_shape concat dim empty expand_shape extract "
      "extract_slice gather generate insert_slice pad rank reshape scatter");
  gen::addTensorKernels(registry.grammar().kernels());
  gen::addTensorSliceKernels(registry.grammar().kernels());
}
