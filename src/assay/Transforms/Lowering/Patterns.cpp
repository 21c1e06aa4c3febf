// The direct rules, as ordinary conversion patterns.

#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;
using namespace assay::lowering;

namespace assay {

namespace {

/// Runs the rule for one kind of op.
class RulePattern : public ConvertToLLVMPattern {
public:
  RulePattern(OperationName name, const LLVMTypeConverter &converter,
              const LoweringOptions &given, PatternBenefit benefit)
      : ConvertToLLVMPattern(name.getStringRef(), &converter.getContext(),
                             converter, benefit),
        rule(Rules::get().find(name)), options(given) {
    const LowerToLLVMOptions &target = converter.getOptions();
    options.useAlignedAlloc |=
        target.allocLowering == LowerToLLVMOptions::AllocLowering::AlignedAlloc;
    options.useGenericFunctions |= target.useGenericFunctions;
    assumed.castsToVectors = true;
    assumed.hasBarePointers =
        options.useBarePointers || target.useBarePtrCallConv;
  }

  using ConvertToLLVMPattern::matchAndRewrite;
  LogicalResult
  matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                  ConversionPatternRewriter &rewriter) const override;

private:
  Obstacle check(Operation *op) const;

  Rule rule;
  LoweringOptions options;
  Survey assumed;
};

} // namespace

static bool needsBlocks(Operation *op, Rule rule) {
  // These branch only for some operands, and are too common to pass up.
  if (auto transfer = dyn_cast<VectorTransferOpInterface>(op))
    return transfer.getTransferRank() > 1 && transfer.hasOutOfBoundsDim();
  // A loop may go through the lanes of a scalable vector.
  return rule.mayBranch || (op->getName().getDialectNamespace() == "math" &&
                            !hasFixedVectors(op));
}

Obstacle RulePattern::check(Operation *op) const {
  ObstacleFinder finder(*getTypeConverter(), /*isExtended=*/true);
  if (auto global = dyn_cast<memref::GlobalOp>(op)) {
    Obstacle obstacle = finder.checkTypes(global.getType());
    return obstacle.empty() ? ObstacleFinder::checkGlobal(global) : obstacle;
  }
  auto print = dyn_cast<vector::PrintOp>(op);
  if (!Rules::get().covers(op) || isMasked(op) ||
      (print && print.getStringLiteral()))
    return "no rule covers it";
  if (needsBlocks(op, rule) &&
      op->getParentOp()->mightHaveTrait<OpTrait::SingleBlock>())
    return "it needs blocks, and its region can have only one";
  for (TypeRange types :
       {TypeRange(op->getOperandTypes()), TypeRange(op->getResultTypes())})
    if (Obstacle obstacle = finder.checkTypes(types); !obstacle.empty())
      return obstacle;
  return finder.checkOperation(op);
}

LogicalResult
RulePattern::matchAndRewrite(Operation *op, ArrayRef<Value> operands,
                             ConversionPatternRewriter &rewriter) const {
  if (Obstacle obstacle = check(op); !obstacle.empty())
    return rewriter.notifyMatchFailure(op, obstacle);
  LLVMEmitter emitter(rewriter, *getTypeConverter(), op->getLoc());
  Symbols symbols(emitter);
  Build(emitter).declareRuntimeBy(nullptr);
  if (auto global = dyn_cast<memref::GlobalOp>(op)) {
    symbols.createGlobal(global);
    rewriter.eraseOp(op);
    return success();
  }
  BodyLowering body(emitter, symbols, assumed, options);
  for (auto [operand, lowered] : llvm::zip_equal(op->getOperands(), operands))
    body.define(operand, lowered);
  rule.lower(body, op);
  SmallVector<Value> results;
  for (Value result : op->getResults())
    results.push_back(body.getValue(result));
  if (Block *last = rewriter.getInsertionBlock(); last != op->getBlock()) {
    Block *rest = rewriter.splitBlock(op->getBlock(), op->getIterator());
    rewriter.setInsertionPointToEnd(last);
    body.build.branch(rest);
  }
  rewriter.replaceOp(op, results);
  return success();
}

static void addRules(ArrayRef<StringRef> dialects,
                     const LLVMTypeConverter &converter,
                     RewritePatternSet &patterns,
                     const LoweringOptions &options, PatternBenefit benefit) {
  for (RegisteredOperationName name :
       patterns.getContext()->getRegisteredOperations()) {
    bool standsAlone = name.hasTrait<OpTrait::ZeroRegions>() &&
                       !name.hasTrait<OpTrait::IsTerminator>();
    bool hasRule = (standsAlone && Rules::get().find(name).lower) ||
                   name.getTypeID() == TypeID::get<memref::GlobalOp>();
    if (hasRule && llvm::is_contained(dialects, name.getDialectNamespace()))
      patterns.add<RulePattern>(name, converter, options, benefit);
  }
}

void populateMemRefLoweringPatterns(const LLVMTypeConverter &converter,
                                    RewritePatternSet &patterns,
                                    const LoweringOptions &options,
                                    PatternBenefit benefit) {
  addRules({"memref"}, converter, patterns, options, benefit);
}

void populateVectorLoweringPatterns(const LLVMTypeConverter &converter,
                                    RewritePatternSet &patterns,
                                    const LoweringOptions &options,
                                    PatternBenefit benefit) {
  addRules({"vector"}, converter, patterns, options, benefit);
}

void populateArithmeticLoweringPatterns(const LLVMTypeConverter &converter,
                                        RewritePatternSet &patterns,
                                        PatternBenefit benefit) {
  addRules({"arith", "complex", "index", "math"}, converter, patterns, {},
           benefit);
}

} // namespace assay
