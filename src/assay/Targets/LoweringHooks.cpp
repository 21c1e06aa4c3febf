#include "assay/Support/Source.h"
#include "assay/Support/Validity.h"
#include "assay/Targets/Firing.h"
#include "assay/Targets/Hooks.h"
#include "assay/Transforms/Lowering/Emitter.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "mlir/Conversion/LLVMCommon/Pattern.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

/// On what the patterns below make.
static constexpr StringLiteral markName = "probe.hooked";

static bool isForPatterns(Operation *op) {
  if (isa<memref::LoadOp>(op))
    return op->getResult(0).getType().isIntOrIndexOrFloat();
  return isa<arith::XOrIOp, arith::AddUIExtendedOp>(op) &&
         op->getResult(0).getType().isIntOrIndex();
}

namespace {

/// Makes the `target` of a `Source` on scalars, with a mark.
template <typename Source>
struct OneToOne : ConvertOpToLLVMPattern<Source> {
  OneToOne(const LLVMTypeConverter &converter, StringRef target)
      : ConvertOpToLLVMPattern<Source>(converter),
        target(target, &converter.getContext()) {}

  LogicalResult
  matchAndRewrite(Source op, typename Source::Adaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    if (!isForPatterns(op))
      return failure();
    LLVMEmitter emitter(rewriter, *this->getTypeConverter(), op.getLoc());
    SmallVector<Value> results;
    emitter.createOneToOne(
        target, op->getResultTypes(), adaptor.getOperands(),
        rewriter.getNamedAttr(markName, rewriter.getUnitAttr()), results);
    rewriter.replaceOp(op, results);
    return success();
  }

  OperationName target;
};

/// The example of the page.
struct LowerLoad : ConvertOpToLLVMPattern<memref::LoadOp> {
  using ConvertOpToLLVMPattern::ConvertOpToLLVMPattern;

  LogicalResult
  matchAndRewrite(memref::LoadOp op, OpAdaptor adaptor,
                  ConversionPatternRewriter &rewriter) const override {
    LLVMEmitter emitter(rewriter, *getTypeConverter(), op.getLoc());
    MemRefType type = op.getMemRefType();
    if (!isForPatterns(op) || emitter.isConvertibleWithIdentityLayout(type) !=
                                  type.getLayout().isIdentity())
      return failure();
    Value address = emitter.getElementAddress(
        type, adaptor.getMemref(), adaptor.getIndices(), /*inBounds=*/true);
    rewriter
        .replaceOpWithNewOp<LLVM::LoadOp>(op, emitter.convertType(op.getType()),
                                          address)
        ->setDiscardableAttr(markName, rewriter.getUnitAttr());
    return success();
  }
};

} // namespace

/// Moves each allocation that is only loaded, stored and freed to a space that
/// only the hook knows.
static void moveBuffersAway(ModuleOp module) {
  module.walk([&](memref::AllocOp alloc) {
    auto isAccess = [](OpOperand &use) {
      Operation *user = use.getOwner();
      return isa<memref::LoadOp, memref::StoreOp, memref::DeallocOp>(user) &&
             use.getOperandNumber() == isa<memref::StoreOp>(user);
    };
    if (!llvm::all_of(alloc->getUses(), isAccess))
      return;
    alloc.getResult().setType(
        MemRefType::Builder(alloc.getType())
            .setMemorySpace(StringAttr::get(module.getContext(), "far")));
  });
}

static LoweringOptions makeOptions() {
  LoweringOptions options;
  options.mapMemorySpace = [](Attribute space) -> std::optional<unsigned> {
    return isa<StringAttr>(space) ? std::optional(1U) : std::nullopt;
  };
  options.addTypeConversions = [](LLVMTypeConverter &converter) {
    converter.addConversion([](OpaqueType type) {
      return LLVM::LLVMPointerType::get(type.getContext());
    });
  };
  options.addPatterns = [](const LLVMTypeConverter &converter,
                           RewritePatternSet &patterns, ConversionTarget &) {
    patterns.add<LowerLoad>(converter);
    patterns.add<OneToOne<arith::XOrIOp>>(converter, "llvm.xor");
    patterns.add<OneToOne<arith::AddUIExtendedOp>>(
        converter, "llvm.intr.uadd.with.overflow");
  };
  return options;
}

static Problem checkLoweringHooks(const Transformation &done) {
  constexpr uint64_t mostOps = 200;
  ModuleOp before = done.before;
  if (!passOf(done).options.empty() || countOps(before) > mostOps ||
      !firing::mustBeLowered(before))
    return std::nullopt;
  MLIRContext *context = before.getContext();
  OwningOpRef<ModuleOp> copy = withDistinctLocations(before);
  moveBuffersAway(*copy);
  OpBuilder builder = OpBuilder::atBlockEnd(copy->getBody());
  Type handle = OpaqueType::get(builder.getStringAttr("probe"), "handle");
  func::FuncOp::create(builder, copy->getLoc(), "probe.takes",
                       builder.getFunctionType(handle, {}))
      .setPrivate();
  DenseSet<Location> wanted;
  copy->walk([&](Operation *op) {
    if (isForPatterns(op) && op->getBlock()->isEntryBlock() &&
        isa<FunctionOpInterface>(op->getParentOp()) && !op->use_empty())
      wanted.insert(op->getLoc());
  });

  std::string errors;
  ScopedDiagnosticHandler listen(
      context, [&](Diagnostic &said) { errors += said.str() + "\n"; });
  IRRewriter rewriter(context);
  if (failed(lowerToLLVM(rewriter, *copy, makeOptions())) ||
      failed(verifyWithScopes(*copy)))
    return "with hooks, the lowering fails or leaves invalid IR\n" + errors;
  copy->walk([&](Operation *op) {
    if (op->hasAttr(markName))
      wanted.erase(op->getLoc());
  });
  if (!wanted.empty())
    return "a rule has taken an op from a user's pattern";
  if (Outcome run = done.compareWith(*copy, done.options); run.isFinding())
    return "with hooks, " + run.describe();
  return std::nullopt;
}

Invariant loweringHooksAgree() { return {"hooks-agree", checkLoweringHooks}; }

} // namespace assay
