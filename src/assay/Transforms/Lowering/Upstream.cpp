#include "assay/Transforms/Lowering/Upstream.h"

#include "assay/Transforms/Lowering/ControlFlow.h"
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
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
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

/// Replaces a scope by its body between a save and a restore of the stack.
static void inlineAllocaScope(RewriterBase &rewriter,
                              memref::AllocaScopeOp scope) {
  Block *body = &scope.getBodyRegion().front();
  Operation *yield = body->getTerminator();
  // The descriptor of an unranked result may be on the scope's stack.
  if (llvm::none_of(scope.getResultTypes(),
                    llvm::IsaPred<UnrankedMemRefType>)) {
    rewriter.setInsertionPoint(scope);
    Value saved = LLVM::StackSaveOp::create(
        rewriter, scope.getLoc(), rewriter.getType<LLVM::LLVMPointerType>());
    rewriter.setInsertionPoint(yield);
    LLVM::StackRestoreOp::create(rewriter, scope.getLoc(), saved);
  }
  rewriter.inlineBlockBefore(body, scope);
  rewriter.replaceOp(scope, yield->getOperands());
  rewriter.eraseOp(yield);
}

static RewritePatternSet getVectorPatterns(MLIRContext *context,
                                           bool withMasks) {
  using namespace vector;
  RewritePatternSet patterns(context);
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
  return isa<arith::CeilDivSIOp, arith::CeilDivUIOp, arith::FloorDivSIOp>(op);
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

static void addAffinePatterns(RewritePatternSet &patterns) {
  populateAffineToStdConversionPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  affine::populateAffineExpandIndexOpsPatterns(patterns);
}

static void addCompoundPatterns(RewritePatternSet &patterns) {
  populateComplexToStandardConversionPatterns(patterns);
  arith::populateCeilFloorDivExpandOpsPatterns(patterns);
}

static bool isLeftOver(Operation *op) {
  // Patterns for `math` declare the functions of libm.
  return !isDirect(op) && !isa<func::FuncOp>(op);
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
  for (Operation *scope : collect(functions, [](Operation *op) {
         return isa<memref::AllocaScopeOp>(op);
       }))
    inlineAllocaScope(rewriter, cast<memref::AllocaScopeOp>(scope));
  // The pattern that masks a transfer's lanes past the edge takes them to run
  // along the last dimension, so it must wait until all other transfers are
  // gone.
  simplifyVectors(rewriter, functions, /*withMasks=*/false);
  simplifyVectors(rewriter, functions, /*withMasks=*/true);

  ConversionConfig config;
  config.listener =
      dyn_cast_if_present<RewriterBase::Listener>(rewriter.getListener());
  config.buildMaterializations = false;
  ConversionConfig withoutFolding = config;
  withoutFolding.foldingMode = DialectConversionFoldingMode::Never;
  if (failed(convert(functions, isAffine, withoutFolding, addAffinePatterns)) ||
      failed(
          convert(functions, isCompound, withoutFolding, addCompoundPatterns)))
    return failure();
  flattenControlFlow(rewriter, functions);
  return convert(functions, isLeftOver, config,
                 [&](RewritePatternSet &patterns) {
                   addLeftOverPatterns(converter, patterns);
                 });
}

} // namespace assay::lowering
