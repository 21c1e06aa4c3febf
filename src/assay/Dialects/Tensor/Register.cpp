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
  gen::addTensorKernels(registry.grammar().kernels());
  gen::addTensorSliceKernels(registry.grammar().kernels());
}
