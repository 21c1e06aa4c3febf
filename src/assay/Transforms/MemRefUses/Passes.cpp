#include "assay/Transforms/MemRefUses/Passes.h"

#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace assay {

#define GEN_PASS_DEF_REMAPMEMREFPASS
#define GEN_PASS_DEF_NORMALIZEMEMREFSPASS
#define GEN_PASS_DEF_DOUBLEBUFFERPASS
#include "assay/Transforms/MemRefUses/Passes.h.inc"

namespace {

struct RemapMemRefPass : impl::RemapMemRefPassBase<RemapMemRefPass> {
  using Base::Base;
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    MemRefCounts counts = remapMemRefs(rewriter, getOperation(), bestEffort);
    numChanged += counts.changed;
    numDeclined += counts.declined;
    if (counts.declined > 0 && !bestEffort)
      signalPassFailure();
  }
};

struct NormalizeMemRefsPass
    : impl::NormalizeMemRefsPassBase<NormalizeMemRefsPass> {
  using Base::Base;
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    MemRefCounts counts =
        normalizeMemRefs(rewriter, getOperation(), publicSignatures);
    numChanged += counts.changed;
    numDeclined += counts.declined;
  }
};

struct DoubleBufferPass : impl::DoubleBufferPassBase<DoubleBufferPass> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    MemRefCounts counts = doubleBuffer(rewriter, getOperation());
    numChanged += counts.changed;
    numDeclined += counts.declined;
  }
};

} // namespace
} // namespace assay
