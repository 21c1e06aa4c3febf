#include "assay/Transforms/Dps/Passes.h"

#include "assay/Transforms/Dps/Dps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace assay {

#define GEN_PASS_DEF_DPSWRAPPASS
#include "assay/Transforms/Dps/Passes.h.inc"

namespace {

struct DpsWrapPass : impl::DpsWrapPassBase<DpsWrapPass> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    DpsStatistics counts =
        wrapInDps(rewriter, getOperation(),
                  {.memrefs = memrefs, .freeCopied = freeCopied});
    numFunctions += counts.functions;
    numOutParameters += counts.outParameters;
    numDeclined += counts.declined;
  }
};

} // namespace
} // namespace assay
