#include "assay/Targets/Counts.h"

#include "assay/Transforms/Dps/Dps.h"
#include "assay/Transforms/MemRefUses/MemRefUses.h"
#include "assay/Transforms/Signature/Signature.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

namespace assay {

/// `holds` transforms `copy`, and says whether the counts of that are right.
static Invariant ofCounts(bool (*holds)(const Transformation &, ModuleOp copy,
                                        RewriterBase &)) {
  return {"counts-agree", [holds](const Transformation &done) -> Problem {
            if (done.run.status != PipelineRun::Succeeded)
              return std::nullopt;
            OwningOpRef<ModuleOp> copy = ModuleOp(done.before).clone();
            ScopedDiagnosticHandler quiet(copy->getContext(),
                                          [](Diagnostic &) {});
            IRRewriter rewriter(copy->getContext());
            if (holds(done, *copy, rewriter))
              return std::nullopt;
            return "the statistics do not say what was done";
          }};
}

/// By how much the sum of `measure` over all ops has grown.
template <typename OpType>
static int64_t growthOf(const Transformation &done,
                        function_ref<int64_t(OpType)> measure) {
  int64_t growth = 0;
  ModuleOp(done.before).walk([&](OpType op) { growth -= measure(op); });
  ModuleOp(done.after).walk([&](OpType op) { growth += measure(op); });
  return growth;
}

static bool areDpsCountsRight(const Transformation &done, ModuleOp copy,
                              RewriterBase &rewriter) {
  bool memrefs = isSet(passOf(done), "memrefs", false);
  unsigned wanted = 0;
  copy.walk([&](func::FuncOp function) {
    wanted += !function->hasAttr("assay.dps") &&
              llvm::any_of(function.getResultTypes(), [&](Type type) {
                return isa<TensorType>(type) ||
                       (memrefs && isa<BaseMemRefType>(type));
              });
  });
  DpsStatistics counts = wrapInDps(rewriter, copy, {.memrefs = memrefs});
  auto outParameters = [](func::FuncOp function) {
    return llvm::count_if(
        llvm::seq(function.getNumArguments()),
        [&](unsigned i) { return function.getArgAttr(i, "bufferize.result"); });
  };
  return counts.functions + counts.declined == wanted &&
         counts.functions ==
             growthOf<func::FuncOp>(done, [](func::FuncOp) { return 1; }) &&
         counts.outParameters == growthOf<func::FuncOp>(done, outParameters);
}

Invariant dpsCountsAgree() { return ofCounts(areDpsCountsRight); }

static bool areDedupCountsRight(const Transformation &done, ModuleOp copy,
                                RewriterBase &rewriter) {
  PassText pass = passOf(done);
  if (pass.option("function"))
    return true;
  bool unused = isSet(pass, "unused", false);
  FailureOr<DedupStatistics> counts = dedupArguments(
      rewriter, copy,
      {.unused = unused, .includePublic = isSet(pass, "public", false)});
  using Function = FunctionOpInterface;
  return succeeded(counts) &&
         (unused || counts->droppedArguments + counts->droppedResults == 0) &&
         counts->mergedArguments + counts->droppedArguments ==
             -growthOf<Function>(
                 done, [](Function one) { return one.getNumArguments(); }) &&
         counts->mergedResults + counts->droppedResults ==
             -growthOf<Function>(
                 done, [](Function one) { return one.getNumResults(); });
}

Invariant dedupCountsAgree() { return ofCounts(areDedupCountsRight); }

static bool areMemRefCountsRight(const Transformation &done, ModuleOp copy,
                                 RewriterBase &rewriter) {
  PassText pass = passOf(done);
  auto marked = [&](StringRef mark) {
    return growthOf<Operation *>(
        done, [&](Operation *op) { return op->hasAttr(mark); });
  };
  MemRefCounts counts;
  bool isChangedRight = false;
  if (pass.name == "assay-remap-memref") {
    counts = remapMemRefs(rewriter, copy, /*bestEffort=*/true);
    isChangedRight = counts.changed == -marked("assay.remap");
  } else if (pass.name == "assay-double-buffer") {
    counts = doubleBuffer(rewriter, copy);
    isChangedRight = counts.changed == marked("assay.double_buffered");
  } else {
    counts = normalizeMemRefs(rewriter, copy, isSet(pass, "public", true));
    isChangedRight = (counts.changed > 0) == done.changed;
  }
  return isChangedRight && (counts.declined == 0) == done.run.remarks.empty();
}

Invariant memRefCountsAgree() { return ofCounts(areMemRefCountsRight); }

} // namespace assay
