#include "assay/Dialects/Dialects.h"

#include "assay/Dialects/Common/Kernels.h"
#include "assay/Dialects/Tosa/Semantics.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

using namespace mlir;

void assay::dialects::addTosa(Registry &registry) {
  registry.addDialect<tosa::TosaDialect>();
  addTosaSemantics(registry.semantics());
  addTosaElementwiseSemantics(registry.semantics());
  addTosaLayoutSemantics(registry.semantics());
  addTosaReductionSemantics(registry.semantics());
  addTosaWindowSemantics(registry.semantics());
  registry.terms().addRole(
      TermRole::Moves, "tosa",
      "concat identity pad reshape reverse slice tile transpose");
  registry.facts()
      .addRole<tosa::EqualOp, tosa::GreaterOp, tosa::GreaterEqualOp,
               tosa::MaximumOp, tosa::MinimumOp>(OpRole::Comparison);
  registry.facts().addRole<tosa::AddOp, tosa::SubOp>(OpRole::Sum);
  registry.facts().addRole<tosa::ConstOp, tosa::ConstShapeOp>(OpRole::Plumbing);
  // Not tosa-to-mlprogram, whose globals upstream bufferizes wrongly.
  registry.facts().addLowering(
      "func.func(tosa-to-scf,tosa-to-linalg-named,"
      "tosa-to-linalg,tosa-to-tensor,tosa-to-arith{include-apply-rescale},"
      "cse)",
      [](Operation *op) {
        return isa_and_present<tosa::TosaDialect>(op->getDialect());
      });
  registry.facts().addLowering("func.func(tosa-optional-decompositions)",
                               llvm::IsaPred<tosa::TransposeConv2DOp>);
  gen::addTosaKernels(registry.grammar().kernels());
  gen::addTosaLayerKernels(registry.grammar().kernels());
  gen::addTosaLayoutKernels(registry.grammar().kernels());
}
