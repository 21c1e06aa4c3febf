#include "assay/Dialects/Dialects.h"

#include "mlir/Dialect/Math/IR/Math.h"

using namespace mlir;

void assay::dialects::addMath(Registry &registry) {
  registry.addDialect<math::MathDialect>();
}
