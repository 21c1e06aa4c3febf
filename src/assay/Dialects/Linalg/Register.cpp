#include "assay/Dialects/Dialects.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

void assay::dialects::addLinalg(Registry &registry) {
  registry.addDialect<linalg::LinalgDialect>();
}
