#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Arith/Emitters.h"
#include "assay/Dialects/Arith/Semantics.h"
#include "assay/Dialects/Common/Kernels.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;

void assay::dialects::addArith(Registry &registry) {
  registry.addDialect<arith::ArithDialect>();
  addArithSemantics(registry.semantics());
  registry.terms().addRole(TermRole::Moves, "arith", "select");
  registry.facts()
      .addRole<arith::AddIOp, arith::SubIOp, arith::MulIOp, arith::XOrIOp,
               arith::AndIOp, arith::OrIOp, arith::IndexCastOp, arith::ExtSIOp,
               arith::ExtUIOp, arith::TruncIOp, arith::CmpIOp, arith::SelectOp,
               arith::AddFOp, arith::SIToFPOp>(OpRole::Plumbing);
  registry.facts()
      .addRole<arith::CmpIOp, arith::CmpFOp, arith::MinSIOp, arith::MinUIOp,
               arith::MaxSIOp, arith::MaxUIOp, arith::MinimumFOp,
               arith::MaximumFOp, arith::MinNumFOp, arith::MaxNumFOp>(
          OpRole::Comparison);
  registry.facts().addRole<arith::AddFOp, arith::SubFOp>(OpRole::Sum);
  gen::addScalarTypes(registry.grammar());
  gen::addArithEmitters(registry.grammar());
  gen::addIdentityEmitters(registry.grammar());
  gen::addExpressionEmitters(registry.grammar());
  gen::addArithKernels(registry.grammar().kernels());
}
