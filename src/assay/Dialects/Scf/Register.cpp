#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Scf/Emitters.h"
#include "assay/Dialects/Scf/Schedules.h"
#include "assay/Dialects/Scf/Semantics.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

void assay::dialects::addScf(Registry &registry) {
  registry.addDialect<scf::SCFDialect>();
  addScfSemantics(registry.semantics());
  registry.terms().addRole(
      TermRole::Moves, "scf",
      "execute_region for forall if index_switch parallel while");
  registry.facts().addRole<scf::ForOp>(OpRole::Comparison);
  gen::addScfEmitters(registry.grammar());
  gen::addParallelEmitters(registry.grammar());
  registry.facts().addRole<scf::ParallelOp, scf::ForallOp>(OpRole::Unordered);
  addScfSchedules(registry.schedules());
  gen::addScfKernels(registry.grammar().kernels());
  gen::addScfParallelKernels(registry.grammar().kernels());
}
