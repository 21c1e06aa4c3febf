#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Vector/Emitters.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

void assay::dialects::addVector(Registry &registry) {
  registry.addDialect<vector::VectorDialect>();
  registry.facts().addRole<vector::PrintOp>(OpRole::Plumbing);
  gen::addVectorEmitters(registry.grammar());
}
