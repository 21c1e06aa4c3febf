// What your compiler has already, though probably from TableGen: a dialect, and
// a pass with a fault.

#ifndef TOY_TOYDIALECT_H
#define TOY_TOYDIALECT_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"

namespace toy {

using namespace mlir;

/// Two 32-bit integers.
struct PairType : Type::TypeBase<PairType, Type, TypeStorage> {
  using Base::Base;
  static constexpr StringLiteral name = "toy.pair";
};

template <typename Self, template <typename> class... Traits>
struct ToyOp : Op<Self, Traits...> {
  using Op<Self, Traits...>::Op;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
  static Self create(OpBuilder &builder, Location loc, TypeRange results,
                     ValueRange operands) {
    OperationState state(loc, Self::getOperationName(), operands, results);
    return cast<Self>(builder.create(state));
  }
};

/// The mean of two unsigned integers, rounded down.
struct MeanOp : ToyOp<MeanOp, OpTrait::OneResult, OpTrait::NOperands<2>::Impl,
                      OpTrait::SameOperandsAndResultType> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.mean"; }
};

/// Makes a pair.
struct PackOp : ToyOp<PackOp, OpTrait::OneResult, OpTrait::NOperands<2>::Impl> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.pack"; }
};

/// Gives both halves of a pair.
struct UnpackOp
    : ToyOp<UnpackOp, OpTrait::NResults<2>::Impl, OpTrait::OneOperand> {
  using ToyOp::ToyOp;
  static StringRef getOperationName() { return "toy.unpack"; }
};

struct ToyDialect : Dialect {
  explicit ToyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
    addTypes<PairType>();
    addOperations<MeanOp, PackOp, UnpackOp>();
  }
  static StringRef getDialectNamespace() { return "toy"; }
  Type parseType(DialectAsmParser &parser) const override {
    if (parser.parseKeyword("pair"))
      return nullptr;
    return PairType::get(getContext());
  }
  void printType(Type, DialectAsmPrinter &printer) const override {
    printer << "pair";
  }
};

/// Lowers `toy.mean`.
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

#endif // TOY_TOYDIALECT_H
