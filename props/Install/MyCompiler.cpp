// The dialect and the passes that docs/own-pass.md calls the reader's own.

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "mlir/Transforms/CSE.h"

using namespace mlir;

namespace my {

struct TwiceOp : Op<TwiceOp, OpTrait::OneResult, OpTrait::OneOperand,
                    OpTrait::SameOperandsAndResultType> {
  using Op::Op;
  static StringRef getOperationName() { return "my.twice"; }
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

struct MyDialect : Dialect {
  explicit MyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<MyDialect>()) {
    addOperations<TwiceOp>();
    context->loadDialect<arith::ArithDialect>();
  }
  static StringRef getDialectNamespace() { return "my"; }
};

/// Wrong: doubling twice is not doubling once.
struct Fusion : PassWrapper<Fusion, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "my-fusion"; }
  void runOnOperation() override {
    getOperation().walk([](TwiceOp op) {
      if (auto inner = op.getOperand().getDefiningOp<TwiceOp>())
        op->setOperand(0, inner.getOperand());
    });
  }
};

struct ToArith : PassWrapper<ToArith, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "convert-my-to-arith"; }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](TwiceOp op) {
      rewriter.setInsertionPoint(op);
      rewriter.replaceOpWithNewOp<arith::AddIOp>(op, op.getOperand(),
                                                 op.getOperand());
    });
  }
};

/// Right: it removes common subexpressions, `level` times.
struct Tidy : PassWrapper<Tidy, OperationPass<ModuleOp>> {
  Tidy() = default;
  Tidy(const Tidy &other) : PassWrapper(other) {}
  StringRef getArgument() const override { return "my-pass"; }
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    for (unsigned round = 0; round < level; ++round) {
      DominanceInfo dominance;
      eliminateCommonSubExpressions(rewriter, dominance, getOperation());
    }
  }

  Option<unsigned> level{*this, "level", llvm::cl::init(1)};
};

} // namespace my

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "My", "1",
          [](DialectRegistry *registry) { registry->insert<my::MyDialect>(); }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "My", "1", [] {
            PassRegistration<my::Fusion>();
            PassRegistration<my::ToArith>();
            PassRegistration<my::Tidy>();
          }};
}
