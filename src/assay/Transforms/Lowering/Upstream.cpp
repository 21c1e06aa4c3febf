#include "assay/Transforms/Lowering/Upstream.h"

#include "assay/Transforms/Lowering/Survey.h"
#include "assay/Transforms/Lowering/Vectors.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Utils/StructuredOpsUtils.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace assay::lowering {

static constexpr unsigned aboveOthers = 100;

/// The ops in `functions` that satisfy `wanted`, inner ones first.
static SmallVector<Operation *>
collect(ArrayRef<Operation *> functions,
        function_ref<bool(Operation *)> wanted) {
  SmallVector<Operation *> ops;
  for (Operation *function : functions)
    function->walk([&](Operation *op) {
      if (op != function && wanted(op))
        ops.push_back(op);
    });
  return ops;
}

/// Only transfers have patterns that split them into rows.
template <typename AccessOp>
static LogicalResult accessAsTransfer(AccessOp op, PatternRewriter &rewriter) {
  VectorType type = op.getVectorType();
  if (type.getRank() < 2 ||
      op.getMemRefType().getElementType() != type.getElementType())
    return rewriter.notifyMatchFailure(op, "it is not of rows of elements");
  // Lanes past the edge may read anything, so to mask them is one meaning.
  SmallVector<bool> inBounds(type.getRank(), false);
  if constexpr (std::is_same_v<AccessOp, vector::LoadOp>)
    rewriter.replaceOpWithNewOp<vector::TransferReadOp>(
        op, type, op.getBase(), op.getIndices(), /*padding=*/std::nullopt,
        inBounds);
  else
    rewriter.replaceOpWithNewOp<vector::TransferWriteOp>(
        op, op.getValueToStore(), op.getBase(), op.getIndices(), inBounds);
  return success();
}

/// Upstream's patterns read a scalable dimension even where it is a broadcast.
static LogicalResult readBeforeScaling(vector::TransferReadOp op,
                                       PatternRewriter &rewriter) {
  VectorType type = op.getVectorType();
  SmallVector<int64_t> shape(type.getShape());
  SmallVector<bool> isScalable(type.getScalableDims());
  for (unsigned dim : op.getPermutationMap().getBroadcastDims())
    if (std::exchange(isScalable[dim], false))
      shape[dim] = 1;
  if (ArrayRef(isScalable) == type.getScalableDims() || op.isMasked())
    return rewriter.notifyMatchFailure(op, "it scales no broadcast");
  Value read = rewriter.clone(*op)->getResult(0);
  read.setType(VectorType::get(shape, type.getElementType(), isScalable));
  rewriter.replaceOpWithNewOp<vector::BroadcastOp>(op, type, read);
  return success();
}

/// LLVM's matrices are column-major, which upstream's pattern ignores. Read so,
/// each operand is its transpose, and the two change places.
static LogicalResult multiplyAsMatrices(vector::ContractionOp op,
                                        PatternRewriter &rewriter) {
  auto type = dyn_cast<VectorType>(op.getAccType());
  if (!type || !isRowMajorMatmul(op.getIndexingMaps()) || !isDirect(op) ||
      !LLVM::isCompatibleType(type.getElementType()))
    return rewriter.notifyMatchFailure(op, "it is not a product of matrices");
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  auto flatten = [](VectorType shaped) {
    return VectorType::get(shaped.getNumElements(), shaped.getElementType());
  };
  Value lhs = vector::ShapeCastOp::create(builder, flatten(op.getLhsType()),
                                          op.getLhs());
  Value rhs = vector::ShapeCastOp::create(builder, flatten(op.getRhsType()),
                                          op.getRhs());
  Value product = LLVM::MatrixMultiplyOp::create(
      builder, flatten(type), rhs, lhs, type.getDimSize(1),
      op.getLhsType().getDimSize(1), type.getDimSize(0));
  product = vector::ShapeCastOp::create(builder, type, product);
  rewriter.replaceOp(op, vector::makeArithReduction(builder, op.getLoc(),
                                                    op.getKind(), product,
                                                    op.getAcc()));
  return success();
}

static void addChosenPatterns(RewritePatternSet &patterns,
                              const LoweringOptions &options) {
  using namespace vector;
  populateVectorContractLoweringPatterns(patterns, options.contractLowering);
  populateVectorTransposeLoweringPatterns(patterns, options.transposeLowering);
  if (options.contractLowering == VectorContractLowering::LLVMIntr)
    patterns.add(multiplyAsMatrices, aboveOthers);
  if (options.transposeLowering == VectorTransposeLowering::LLVMIntr)
    populateVectorTransposeToFlatTranspose(patterns, aboveOthers);
}

/// None is for an op whose rule takes all of it that LLVM can compute.
static RewritePatternSet getVectorPatterns(MLIRContext *context,
                                           const LoweringOptions &options,
                                           bool withMasks) {
  using namespace vector;
  RewritePatternSet patterns(context);
  patterns.add(accessAsTransfer<LoadOp>);
  patterns.add(accessAsTransfer<StoreOp>);
  patterns.add(readBeforeScaling, aboveOthers);
  populateVectorToVectorCanonicalizationPatterns(patterns);
  populateVectorBitCastLoweringPatterns(patterns);
  populateVectorGatherLoweringPatterns(patterns);
  populateVectorInterleaveLoweringPatterns(patterns);
  populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  if (withMasks)
    populateVectorMaskMaterializationPatterns(patterns,
                                              options.force32BitVectorIndices);
  populateVectorMaskOpLoweringPatterns(patterns);
  populateVectorMultiReductionLoweringPatterns(
      patterns, VectorMultiReductionLowering::InnerParallel);
  populateVectorScanLoweringPatterns(patterns);
  populateVectorShapeCastLoweringPatterns(patterns);
  populateVectorToElementsUnrollPatterns(patterns);
  populateVectorTransferLoweringPatterns(patterns, /*maxTransferRank=*/1);
  populateVectorTransferPermutationMapLoweringPatterns(patterns);
  addChosenPatterns(patterns, options);
  // Without unrolling, a transfer in a loop allocates on each iteration.
  populateVectorToSCFConversionPatterns(
      patterns, VectorTransferToSCFOptions().enableFullUnroll());
  return patterns;
}

/// Folds take a scalable vector to have its least size. That of a bit cast
/// crashes on lanes of `index`, and that of a mask if it is empty.
static bool isSafeToFold(Operation *op) {
  return hasFixedVectors(op) && !isa<vector::BitCastOp, vector::MaskOp>(op);
}

static bool isVectorOp(Operation *op) {
  return isa_and_present<vector::VectorDialect>(op->getDialect());
}

/// Some patterns build invalid ops from scalable vectors, and the mere look at
/// the types of one may crash.
static LogicalResult verifyVectorOps(Operation *function) {
  for (Operation *op : collect(function, isVectorOp))
    if (failed(op->getName().verifyInvariants(op)))
      return emitError(op->getLoc())
             << "cannot lower to LLVM: upstream's patterns give an invalid op";
  return success();
}

/// Breaks vector ops down into those that have a rule, or a pattern to LLVM.
static LogicalResult simplifyVectors(RewriterBase &rewriter,
                                     ArrayRef<Operation *> functions,
                                     const LLVMTypeConverter &converter,
                                     const LoweringOptions &options,
                                     bool withMasks) {
  auto isCompound = [&](Operation *op) {
    return isVectorOp(op) && isForUpstream(op, options) &&
           !hasToStay(op, converter, options);
  };
  // A round takes off a dimension. This ends patterns that undo each other.
  constexpr unsigned mostRounds = 256;
  std::optional<FrozenRewritePatternSet> patterns;
  GreedyRewriteConfig config;
  // In rounds, so that the patterns never get at a new op that has a rule.
  config.setStrictness(GreedyRewriteStrictness::ExistingOps)
      .setListener(
          dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener()));
  for (Operation *function : functions)
    for (unsigned round = 0; round < mostRounds; ++round) {
      bool changed = false;
      SmallVector<Operation *> ops = collect(function, isCompound);
      if (ops.empty())
        break;
      if (!patterns)
        patterns = getVectorPatterns(rewriter.getContext(), options, withMasks);
      config.enableFolding(llvm::all_of(ops, isSafeToFold));
      // The conversion reports what is left over.
      LogicalResult settled =
          applyOpPatternsGreedily(ops, *patterns, config, &changed);
      if (changed && failed(verifyVectorOps(function)))
        return failure();
      if (failed(settled) || !changed)
        break;
    }
  return success();
}

/// Whether `op` expands into other standard ops, with no change of type.
static bool isCompound(Operation *op) {
  return isa_and_present<complex::ComplexDialect>(op->getDialect()) &&
         !isDirect(op) &&
         !isa<complex::CreateOp, complex::ReOp, complex::ImOp,
              complex::ConstantOp, complex::BitcastOp>(op);
}

/// Converts the ops in `functions` that are `illegal`, if there are any. One
/// that no pattern takes is an error, unless it `mayLeave` it.
static LogicalResult convert(ArrayRef<Operation *> functions,
                             function_ref<bool(Operation *)> illegal,
                             const ConversionConfig &config, bool mayLeave,
                             function_ref<void(RewritePatternSet &)> populate) {
  if (collect(functions, illegal).empty())
    return success();
  MLIRContext *context = functions.front()->getContext();
  RewritePatternSet patterns(context);
  populate(patterns);
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal(
      [&](Operation *op) -> std::optional<bool> {
        if (!illegal(op))
          return true;
        return mayLeave ? std::nullopt : std::optional(false);
      });
  return applyPartialConversion(functions, target, std::move(patterns), config);
}

static bool isLeftOver(Operation *op) {
  static const LoweringOptions usual;
  return !isDirect(op) && isForUpstream(op, usual);
}

static bool isAffineLeftOver(Operation *op) {
  return op->getName().getDialectNamespace() == "affine" && isLeftOver(op);
}

static void addCompoundPatterns(RewritePatternSet &patterns) {
  populateComplexToStandardConversionPatterns(patterns);
}

static void addLeftOverPatterns(const LLVMTypeConverter &converter,
                                const LoweringOptions &options,
                                RewritePatternSet &patterns) {
  arith::populateArithToLLVMConversionPatterns(converter, patterns);
  populateComplexToLLVMConversionPatterns(converter, patterns);
  populateMathToLLVMConversionPatterns(converter, patterns,
                                       /*approximateLog1p=*/true);
  ub::populateUBToLLVMConversionPatterns(converter, patterns);
  populateVectorToLLVMConversionPatterns(
      converter, patterns, options.reassociateFPReductions,
      options.force32BitVectorIndices, options.useVectorAlignment);
  vector::populateVectorShapeCastLoweringPatterns(patterns);
}

/// The fold of an extract crashes on a shuffle of vectors of rank 0.
static void giveOperandsRank(RewriterBase &rewriter, vector::ShuffleOp op) {
  if (op.getV1VectorType().getRank() > 0)
    return;
  rewriter.setInsertionPoint(op);
  auto row = VectorType::get(1, op.getType().getElementType());
  for (OpOperand &operand : op->getOpOperands()) {
    Value lane =
        vector::BroadcastOp::create(rewriter, op.getLoc(), row, operand.get());
    rewriter.modifyOpInPlace(op, [&] { operand.set(lane); });
  }
}

LogicalResult applyUpstreamPatterns(RewriterBase &rewriter,
                                    ArrayRef<Operation *> functions,
                                    const LLVMTypeConverter &converter,
                                    const LoweringOptions &options) {
  // Values in unreachable blocks may use themselves, which no pattern expects.
  for (Operation *function : functions)
    (void)eraseUnreachableBlocks(rewriter, function->getRegions());
  for (Operation *op : collect(functions, llvm::IsaPred<vector::ShuffleOp>))
    giveOperandsRank(rewriter, cast<vector::ShuffleOp>(op));

  ConversionConfig config;
  config.listener =
      dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener());
  config.buildMaterializations = false;
  config.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(convert(functions, isAffineLeftOver, config,
                     /*mayLeave=*/false,
                     populateAffineToVectorConversionPatterns)))
    return failure();
  // The pattern that masks a transfer's lanes past the edge takes them to run
  // along the last dimension, so it must wait until all other transfers are
  // gone.
  for (bool withMasks : {false, true})
    if (failed(simplifyVectors(rewriter, functions, converter, options,
                               withMasks)))
      return failure();
  if (failed(convert(functions, isCompound, config, options.partial,
                     addCompoundPatterns)))
    return failure();
  auto isToGo = [&](Operation *op) {
    return isLeftOver(op) && !hasToStay(op, converter, options);
  };
  return convert(functions, isToGo, config, options.partial,
                 [&](RewritePatternSet &patterns) {
                   addLeftOverPatterns(converter, options, patterns);
                 });
}

} // namespace assay::lowering
