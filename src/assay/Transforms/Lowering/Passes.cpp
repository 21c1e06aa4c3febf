#include "assay/Transforms/Lowering/Passes.h"

#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMPass.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace mlir;

namespace assay {

#define GEN_PASS_DEF_LOWERTOLLVMPASS
#include "assay/Transforms/Lowering/Passes.h.inc"

namespace {

struct LowerToLLVMPass : impl::LowerToLLVMPassBase<LowerToLLVMPass> {
  using Base::Base;

  void getDependentDialects(DialectRegistry &registry) const override {
    Base::getDependentDialects(registry);
    registerConvertToLLVMDependentDialectLoading(registry);
  }

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    FailureOr<LoweringStatistics> done =
        lowerToLLVM(rewriter, getOperation(),
                    {indexBitwidth, useAlignedAlloc, emitCInterface, partial,
                     useBarePointers, useGenericFunctions,
                     reassociateFPReductions, force32BitVectorIndices,
                     useVectorAlignment, contractLowering, transposeLowering});
    if (failed(done))
      return signalPassFailure();
    numDirect += done->directOps;
    numUpstream += done->upstreamOps;
  }
};

} // namespace
} // namespace assay
