#include "assay/Dialects/Dialects.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

void assay::dialects::addVector(Registry &registry) {
  registry.addDialect<vector::VectorDialect>();
  registry.facts().addRole<vector::PrintOp>(OpRole::Plumbing);
}
