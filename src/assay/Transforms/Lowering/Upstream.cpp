#include "assay/Transforms/Lowering/Upstream.h"

#include "assay/Transforms/Lowering/Divisions.h"
#include "assay/Transforms/Lowering/Survey.h"
#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/ArithToLLVM/ArithToLLVM.h"
#include "mlir/Conversion/ComplexToLLVM/ComplexToLLVM.h"
#include "mlir/Conversion/ComplexToStandard/ComplexToStandard.h"
#include "mlir/Conversion/IndexToLLVM/IndexToLLVM.h"
#include "mlir/Conversion/MathToLLVM/MathToLLVM.h"
#include "mlir/Conversion/MathToLibm/MathToLibm.h"
#include "mlir/Conversion/UBToLLVM/UBToLLVM.h"
#include "mlir/Conversion/VectorToLLVM/ConvertVectorToLLVM.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Affine/Transforms/Transforms.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Complex/IR/Complex.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Dialect/Vector/Transforms/VectorRewritePatterns.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "mlir/Transforms/RegionUtils.h"

using namespace mlir;

namespace assay::lowering {

/// The ops in `functions` that satisfy `wanted`, inner ones first.
static SmallVector<Operation *> collect(ArrayRef<Operation *> functions,
                                        bool (*wanted)(Operation *)) {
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

static RewritePatternSet getVectorPatterns(MLIRContext *context,
                                           bool withMasks) {
  using namespace vector;
  RewritePatternSet patterns(context);
  patterns.add(accessAsTransfer<LoadOp>);
  patterns.add(accessAsTransfer<StoreOp>);
  populateVectorToVectorCanonicalizationPatterns(patterns);
  populateVectorBitCastLoweringPatterns(patterns);
  populateVectorBroadcastLoweringPatterns(patterns);
  populateVectorContractLoweringPatterns(patterns, VectorContractLowering::Dot);
  populateVectorFromElementsUnrollPatterns(patterns);
  populateVectorGatherLoweringPatterns(patterns);
  populateVectorInsertExtractStridedSliceTransforms(patterns);
  populateVectorInterleaveLoweringPatterns(patterns);
  populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  if (withMasks)
    populateVectorMaskMaterializationPatterns(
        patterns, /*force32BitVectorIndices=*/false);
  populateVectorMaskOpLoweringPatterns(patterns);
  populateVectorMultiReductionLoweringPatterns(
      patterns, VectorMultiReductionLowering::InnerParallel);
  populateVectorRankReducingFMAPattern(patterns);
  populateVectorScanLoweringPatterns(patterns);
  populateVectorShapeCastLoweringPatterns(patterns);
  populateVectorStepLoweringPatterns(patterns);
  populateVectorToElementsUnrollPatterns(patterns);
  populateVectorTransferLoweringPatterns(patterns, /*maxTransferRank=*/1);
  populateVectorTransferPermutationMapLoweringPatterns(patterns);
  populateVectorTransposeLoweringPatterns(patterns,
                                          VectorTransposeLowering::EltWise);
  // Without unrolling, a transfer in a loop allocates on each iteration.
  populateVectorToSCFConversionPatterns(
      patterns, VectorTransferToSCFOptions().enableFullUnroll());
  return patterns;
}

static bool isVectorOp(Operation *op) {
  return isa<vector::VectorDialect>(op->getDialect());
}

/// Breaks vector ops down into those that have a pattern to LLVM.
static void simplifyVectors(RewriterBase &rewriter,
                            ArrayRef<Operation *> functions, bool withMasks) {
  std::optional<FrozenRewritePatternSet> patterns;
  GreedyRewriteConfig config;
  config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
      .setListener(
          dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener()));
  for (Operation *function : functions) {
    SmallVector<Operation *> ops = collect(function, isVectorOp);
    if (ops.empty())
      continue;
    if (!patterns)
      patterns = getVectorPatterns(rewriter.getContext(), withMasks);
    config.setScope(&function->getRegion(0));
    // The driver misses ops that are built inside a new region, so it may take
    // a round for each dimension. The conversion reports what is left over.
    for (bool changed = true; changed && !ops.empty();
         ops = collect(function, isVectorOp))
      if (failed(applyOpPatternsGreedily(ops, *patterns, config, &changed)))
        break;
  }
}

/// Whether `op` expands into other standard ops, with no change of type.
static bool isCompound(Operation *op) {
  if (isa<complex::ComplexDialect>(op->getDialect()))
    return !isa<complex::CreateOp, complex::ReOp, complex::ImOp,
                complex::ConstantOp, complex::BitcastOp>(op);
  return isRoundingDivision(op) || isa<arith::CeilDivUIOp>(op);
}

/// Converts the ops in `functions` that are `illegal`, if there are any.
static LogicalResult convert(ArrayRef<Operation *> functions,
                             bool (*illegal)(Operation *),
                             const ConversionConfig &config,
                             function_ref<void(RewritePatternSet &)> populate) {
  if (collect(functions, illegal).empty())
    return success();
  MLIRContext *context = functions.front()->getContext();
  RewritePatternSet patterns(context);
  populate(patterns);
  ConversionTarget target(*context);
  target.markUnknownOpDynamicallyLegal(
      [illegal](Operation *op) { return !illegal(op); });
  return applyPartialConversion(functions, target, std::move(patterns), config);
}

static bool isAffine(Operation *op) {
  return isa<affine::AffineDialect>(op->getDialect());
}

/// An access stays for the direct walk, which keeps its attributes and does not
/// mind where its indices come from.
static bool isAffineForUpstream(Operation *op) {
  bool isAccess = isa<affine::AffineLoadOp, affine::AffineStoreOp>(op);
  return isAffine(op) && !(isAccess && isDirect(op));
}

static bool isLeftOver(Operation *op) {
  // Patterns for `math` declare the functions of libm.
  return !isDirect(op) && !isa<func::FuncOp>(op);
}

/// Terminators and indices tie the affine ops of a function together, so
/// upstream's patterns take the others too if they must take one.
static SmallVector<Operation *>
withAffineLeft(ArrayRef<Operation *> functions) {
  return llvm::filter_to_vector(functions, [](Operation *function) {
    return !collect(function, [](Operation *op) {
              return isAffine(op) && isLeftOver(op);
            }).empty();
  });
}

static void addAffinePatterns(RewritePatternSet &patterns) {
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  affine::populateAffineExpandIndexOpsPatterns(patterns);
}

static void addCompoundPatterns(RewritePatternSet &patterns) {
  populateComplexToStandardConversionPatterns(patterns);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
  addRoundingDivisionPatterns(patterns);
}

static void addLeftOverPatterns(const LLVMTypeConverter &converter,
                                RewritePatternSet &patterns) {
  arith::populateArithToLLVMConversionPatterns(converter, patterns);
  populateComplexToLLVMConversionPatterns(converter, patterns);
  index::populateIndexToLLVMConversionPatterns(converter, patterns);
  populateMathToLLVMConversionPatterns(converter, patterns,
                                       /*approximateLog1p=*/true,
                                       /*benefit=*/2);
  populateMathToLibmConversionPatterns(patterns);
  ub::populateUBToLLVMConversionPatterns(converter, patterns);
  populateVectorToLLVMConversionPatterns(converter, patterns);
  vector::populateVectorBroadcastLoweringPatterns(patterns);
  vector::populateVectorShapeCastLoweringPatterns(patterns);
}

LogicalResult applyUpstreamPatterns(RewriterBase &rewriter,
                                    ArrayRef<Operation *> functions,
                                    const LLVMTypeConverter &converter) {
  // Values in unreachable blocks may use themselves, which no pattern expects.
  for (Operation *function : functions)
    (void)eraseUnreachableBlocks(rewriter, function->getRegions());

  ConversionConfig config;
  config.listener =
      dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener());
  config.buildMaterializations = false;
  ConversionConfig withoutFolding = config;
  withoutFolding.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(convert(withAffineLeft(functions), isAffineForUpstream,
                     withoutFolding, addAffinePatterns)))
    return failure();
  // The pattern that masks a transfer's lanes past the edge takes them to run
  // along the last dimension, so it must wait until all other transfers are
  // gone.
  simplifyVectors(rewriter, functions, /*withMasks=*/false);
  simplifyVectors(rewriter, functions, /*withMasks=*/true);
  if (failed(
          convert(functions, isCompound, withoutFolding, addCompoundPatterns)))
    return failure();
  return convert(functions, isLeftOver, config,
                 [&](RewritePatternSet &patterns) {
                   addLeftOverPatterns(converter, patterns);
                 });
}

} // namespace assay::lowering
