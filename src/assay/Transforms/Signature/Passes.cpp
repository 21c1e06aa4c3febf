#include "assay/Transforms/Signature/Passes.h"

#include "assay/Transforms/Common/CallIndex.h"
#include "assay/Transforms/Signature/Signature.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

namespace assay {

#define GEN_PASS_DEF_REMAPSIGNATUREPASS
#define GEN_PASS_DEF_DEDUPARGSPASS
#include "assay/Transforms/Signature/Passes.h.inc"

namespace {

struct RemapSignaturePass : impl::RemapSignaturePassBase<RemapSignaturePass> {
  using Base::Base;

  void runOnOperation() override {
    ModuleOp module = getOperation();
    if (function.empty()) {
      emitError(module.getLoc()) << getArgument() << " needs function=NAME";
      return signalPassFailure();
    }
    FunctionOpInterface target = findFunction(module, function);
    SignatureMap map{llvm::to_vector(args), llvm::to_vector(results)};
    IRRewriter rewriter(&getContext());
    if (!target || failed(remapSignature(rewriter, module, target, map)))
      return signalPassFailure();
    ++numRemapped;
  }
};

struct DedupArgsPass : impl::DedupArgsPassBase<DedupArgsPass> {
  using Base::Base;

  void runOnOperation() override {
    DedupOptions options{.unused = unused, .includePublic = includePublic};
    if (!function.empty()) {
      options.function = findFunction(getOperation(), function);
      if (!options.function)
        return signalPassFailure();
    }
    IRRewriter rewriter(&getContext());
    auto counts = dedupArguments(rewriter, getOperation(), options);
    if (failed(counts))
      return signalPassFailure();
    numMergedArguments += counts->mergedArguments;
    numMergedResults += counts->mergedResults;
    numDroppedArguments += counts->droppedArguments;
    numDroppedResults += counts->droppedResults;
  }
};

} // namespace
} // namespace assay
