#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/MlProgram/Semantics.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;

void assay::dialects::addMlProgram(Registry &registry) {
  registry.addDialect<ml_program::MLProgramDialect>();
  addMlProgramSemantics(registry.semantics());
}
