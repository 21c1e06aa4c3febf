#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Math/Emitters.h"
#include "assay/Dialects/Math/Semantics.h"
#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

void assay::dialects::addMath(Registry &registry) {
  registry.addDialect<math::MathDialect>();
  gen::addMathEmitters(registry.grammar());
  addMathSemantics(registry.semantics());
  gen::addMathKernels(registry.grammar().kernels());
}
