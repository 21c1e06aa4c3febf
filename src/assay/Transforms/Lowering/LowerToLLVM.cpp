#include "assay/Transforms/Lowering/LowerToLLVM.h"

#include "assay/Transforms/Lowering/Children.h"
#include "assay/Transforms/Lowering/Extension.h"
#include "assay/Transforms/Lowering/Names.h"
#include "assay/Transforms/Lowering/Survey.h"
#include "assay/Transforms/Lowering/TargetLayout.h"
#include "assay/Transforms/Lowering/Upstream.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

#include <deque>

using namespace mlir;
using namespace assay::lowering;

namespace assay {

namespace {

/// The lowering of one module, without those nested in it.
class ModuleLowering {
public:
  ModuleLowering(ModuleOp module, const LoweringOptions &options)
      : module(module), options(options) {}

  /// Finds out, without touching the module, whether it can be lowered.
  LogicalResult plan();
  /// Only trying tells whether patterns take an op, whether one that stays can
  /// bear what is lowered around it, and whether a reserved name is needed.
  bool mayFailLate() const {
    return !found.needExtension.empty() || !found.needUpstream.empty() ||
           !found.kept.empty() || !reserved->empty();
  }
  LogicalResult run(RewriterBase &rewriter, LoweringStatistics &statistics);

private:
  LogicalResult makeConverter();
  LogicalResult surveyFor(Step next);
  LogicalResult applyUpstream(RewriterBase &rewriter);
  LogicalResult verifyDoubtful(const DenseSet<Attribute> &rewritten);

  ModuleOp module;
  const LoweringOptions &options;
  std::optional<LLVMTypeConverter> converter;
  std::optional<Extension> extension;
  Survey found;
  std::optional<ReservedNames> reserved;
};

} // namespace

LogicalResult ModuleLowering::makeConverter() {
  LowerToLLVMOptions target(module.getContext(), DataLayout(module));
  if (options.indexBitwidth != 0)
    target.overrideIndexBitwidth(options.indexBitwidth);
  if (!llvm::is_contained({8U, 16U, 32U, 64U}, target.getIndexBitwidth()))
    return emitError(module.getLoc())
           << "the index bitwidth must be 8, 16, 32 or 64, not "
           << target.getIndexBitwidth();
  if (llvm::Error error = getTargetLayout(module).moveInto(target.dataLayout))
    return emitError(module.getLoc()) << "LLVM does not take the data layout: "
                                      << llvm::toString(std::move(error));
  target.useBarePtrCallConv = options.useBarePointers;
  target.useGenericFunctions = options.useGenericFunctions;
  if (options.useAlignedAlloc)
    target.allocLowering = LowerToLLVMOptions::AllocLowering::AlignedAlloc;
  converter.emplace(module.getContext(), target);
  return success();
}

LogicalResult ModuleLowering::surveyFor(Step next) {
  found = survey(module, *converter, options, extension ? &*extension : nullptr,
                 next);
  if (!found.blocker)
    return success();
  return emitError(found.blocker->getLoc())
         << "cannot lower '" << found.blocker->getName()
         << "' to LLVM: " << found.obstacle;
}

LogicalResult ModuleLowering::plan() {
  if (failed(makeConverter()))
    return failure();
  // To gather the patterns of all dialects takes longer than to lower most
  // modules, so it waits until the rules turn out not to be enough.
  bool isExtended = options.mapMemorySpace || options.addTypeConversions ||
                    options.addPatterns;
  if (!isExtended)
    found = survey(module, *converter, options, nullptr, Step::Extension);
  if (isExtended || found.blocker || !found.kept.empty()) {
    extension.emplace(*converter, options);
    if (failed(surveyFor(Step::Extension)))
      return failure();
  }
  reserved.emplace(module, found.usesMath);
  return success();
}

LogicalResult ModuleLowering::applyUpstream(RewriterBase &rewriter) {
  Block *body = module.getBody();
  Block::iterator first = body->begin();
  if (failed(reserved->whileHidden([&] {
        return applyUpstreamPatterns(rewriter, found.needUpstream, *converter,
                                     options);
      })))
    return failure();
  // The printers are declared at the top, without a location.
  for (Operation &declared : llvm::make_range(body->begin(), first))
    rewriter.modifyOpInPlace(&declared,
                             [&] { declared.setLoc(module.getLoc()); });
  return surveyFor(Step::Walk);
}

static Attribute getName(Operation *child) {
  return child->getAttr(SymbolTable::getSymbolAttrName());
}

/// Upstream's patterns make invalid ops of some that they do not support, and
/// an op that stays may need what is around it to stay too.
LogicalResult
ModuleLowering::verifyDoubtful(const DenseSet<Attribute> &rewritten) {
  bool isValid = true;
  if (!found.kept.empty())
    isValid = succeeded(verify(module));
  else if (!rewritten.empty())
    isValid = llvm::all_of(*module.getBody(), [&](Operation &child) {
      return !rewritten.contains(getName(&child)) || succeeded(verify(&child));
    });
  if (isValid)
    return success();
  return emitError(module.getLoc())
         << "cannot lower to LLVM: the result would be invalid";
}

LogicalResult ModuleLowering::run(RewriterBase &rewriter,
                                  LoweringStatistics &statistics) {
  bool needsMerging = mayFailLate();
  // The survey knows how to call a function by its name.
  bool isStale = reserved->renamePrivate(rewriter);
  if (!found.needExtension.empty()) {
    isStale = true;
    if (failed(reserved->whileHidden(
            [&] { return extension->apply(rewriter, found.needExtension); })))
      return failure();
  }
  if (isStale && failed(surveyFor(Step::Upstream)))
    return failure();
  statistics.upstreamOps += found.upstreamOps;
  DenseSet<Attribute> rewritten;
  for (Operation *child : found.needUpstream)
    rewritten.insert(getName(child));
  if (!found.needUpstream.empty() && failed(applyUpstream(rewriter)))
    return failure();
  statistics.directOps +=
      lowerChildren(rewriter, module, *converter, found, options);
  if (needsMerging && failed(reserved->mergeDeclarations(rewriter)))
    return failure();
  return verifyDoubtful(rewritten);
}

static void restore(RewriterBase &rewriter, ModuleOp module, ModuleOp backup) {
  Block *body = module.getBody();
  // In a graph region, an op may be used by an earlier one.
  body->dropAllReferences();
  while (!body->empty())
    rewriter.eraseOp(&body->back());
  rewriter.setInsertionPointToEnd(body);
  for (Operation &op : llvm::make_early_inc_range(*backup.getBody())) {
    op.remove();
    rewriter.insert(&op);
  }
}

FailureOr<LoweringStatistics> lowerToLLVM(RewriterBase &rewriter,
                                          ModuleOp module,
                                          const LoweringOptions &options) {
  std::deque<ModuleLowering> plans;
  SmallVector<ModuleOp> modules{module};
  for (size_t i = 0; i < modules.size(); ++i) {
    ModuleOp next = modules[i];
    if (failed(plans.emplace_back(next, options).plan()))
      return failure();
    llvm::append_range(modules, next.getOps<ModuleOp>());
  }

  OwningOpRef<ModuleOp> backup;
  if (llvm::any_of(plans, std::mem_fn(&ModuleLowering::mayFailLate)))
    backup = module.clone();
  LoweringStatistics statistics;
  bool lowered = llvm::all_of(plans, [&](ModuleLowering &plan) {
    return succeeded(plan.run(rewriter, statistics));
  });
  if (!lowered && backup)
    restore(rewriter, module, *backup);
  // The op that it pointed at may be gone.
  rewriter.clearInsertionPoint();
  if (!lowered)
    return failure();
  return statistics;
}

} // namespace assay
