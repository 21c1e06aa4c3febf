#include "assay/Dialects/Dialects.h"

#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

void assay::dialects::addUb(Registry &registry) {
  registry.addDialect<ub::UBDialect>();
}
