#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Linalg/Emitters.h"
#include "assay/Dialects/Linalg/Schedules.h"
#include "assay/Dialects/Linalg/Semantics.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

void assay::dialects::addLinalg(Registry &registry) {
  registry.addDialect<linalg::LinalgDialect>();
  gen::addLinalgEmitters(registry.grammar());
  addLinalgSemantics(registry.semantics());
  addLinalgAggregateSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "linalg", "pack unpack");
  registry.terms().addMovers([](mlir::Operation *op) {
    return llvm::isa<mlir::linalg::LinalgOp>(op);
  });
  addLinalgSchedules(registry.schedules());
  addLinalgScheduleConditions(registry.schedules());
  gen::addLinalgKernels(registry.grammar().kernels());
}
