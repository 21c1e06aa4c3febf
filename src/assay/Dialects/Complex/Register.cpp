#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Complex/Semantics.h"
#include "mlir/Dialect/Complex/IR/Complex.h"

using namespace mlir;

void assay::dialects::addComplex(Registry &registry) {
  registry.addDialect<complex::ComplexDialect>();
  addComplexSemantics(registry.semantics());
  gen::addComplexKernels(registry.grammar().kernels());
}
