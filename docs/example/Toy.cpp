// A dialect of one op, a pass with a fault, and a driver that finds it:
//
//     toy-assay fuzz --target toy --stop-at-first

#include "assay/Driver/Driver.h"
#include "assay/Execute/Target.h"
#include "assay/Generator/Emitter.h"
#include "assay/Interpreter/Semantics.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

// What your compiler has already, though probably from TableGen.
namespace toy {

/// The mean of two unsigned integers, rounded down.
struct MeanOp
    : Op<MeanOp, OpTrait::OneResult, OpTrait::OneTypedResult<IntegerType>::Impl,
         OpTrait::NOperands<2>::Impl, OpTrait::SameOperandsAndResultType> {
  using Op::Op;
  static StringRef getOperationName() { return "toy.mean"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct ToyDialect : Dialect {
  explicit ToyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
    addOperations<MeanOp>();
  }
  static StringRef getDialectNamespace() { return "toy"; }
};

struct LowerToy : PassWrapper<LowerToy, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "lower-toy"; }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<arith::ArithDialect>();
  }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](MeanOp op) {
      rewriter.setInsertionPoint(op);
      // The fault: this sum can overflow.
      Value sum = arith::AddIOp::create(rewriter, op.getLoc(), op.getOperand(0),
                                        op.getOperand(1));
      Value one =
          arith::ConstantIntOp::create(rewriter, op.getLoc(), sum.getType(), 1);
      rewriter.replaceOpWithNewOp<arith::ShRUIOp>(op, sum, one);
    });
  }
};

} // namespace toy

/// Semantics: what the op computes. `give` passes the operands' poison on.
static assay::Datum runMean(const assay::Lane &lane) {
  return lane.give(llvm::APIntOps::avgFloorU(lane.integer(0), lane.integer(1)));
}

/// An emitter: how the op gets into generated programs.
static void emitMean(assay::Site &site) {
  OpBuilder &builder = site.getBuilder();
  builder.getContext()->loadDialect<toy::ToyDialect>();
  Type type = builder.getIntegerType(site.getChoices().oneOf({32, 64}));
  OperationState state(site.getLoc(), toy::MeanOp::getOperationName());
  state.addOperands({site.pick(type), site.pick(type)});
  state.addTypes(type);
  site.offer(builder.create(state)->getResult(0));
}

/// An invariant: what must hold besides that the program means the same.
static std::optional<std::string>
nothingIsLeft(const assay::Transformation &done) {
  ModuleOp after = done.after;
  WalkResult left =
      after.walk([](toy::MeanOp) { return WalkResult::interrupt(); });
  if (left.wasInterrupted())
    return "a toy.mean is left";
  return std::nullopt;
}

int main(int argc, char **argv) {
  PassRegistration<toy::LowerToy>();
  assay::Semantics::global().add({"toy.mean"}, runMean);
  assay::registerEmitter({.weight = 20, .emit = emitMean});
  assay::targets().push_back({.name = "toy",
                              .passes = {"lower-toy"},
                              .invariants = {{"all-lowered", nothingIsLeft}}});

  DialectRegistry registry;
  registry.insert<toy::ToyDialect>();
  return assay::runAssay(argc, argv, registry);
}
