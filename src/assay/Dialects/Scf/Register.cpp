#include "assay/Dialects/Dialects.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

void assay::dialects::addScf(Registry &registry) {
  registry.addDialect<scf::SCFDialect>();
  registry.facts().addRole<scf::ForOp>(OpRole::Comparison);
}
