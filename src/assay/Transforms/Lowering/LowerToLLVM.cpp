#include "assay/Transforms/Lowering/LowerToLLVM.h"

#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Names.h"
#include "assay/Transforms/Lowering/Survey.h"
#include "assay/Transforms/Lowering/Symbols.h"
#include "assay/Transforms/Lowering/TargetLayout.h"
#include "assay/Transforms/Lowering/Upstream.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

#include <memory>

using namespace mlir;
using namespace assay::lowering;

namespace assay {

namespace {

/// A module that has been found lowerable.
struct ModulePlan {
  ModuleOp module;
  std::unique_ptr<LLVMTypeConverter> converter;
  Survey found;
  ReservedNames reserved;
};

} // namespace

static FailureOr<ModulePlan> makePlan(ModuleOp module,
                                      const LoweringOptions &options) {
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
  auto converter =
      std::make_unique<LLVMTypeConverter>(module.getContext(), target);
  FailureOr<Survey> found = survey(module, *converter, /*directOnly=*/false);
  if (failed(found))
    return failure();
  ReservedNames reserved(module, found->usesMath);
  return ModulePlan{module, std::move(converter), std::move(*found),
                    std::move(reserved)};
}

static void lowerFunction(BodyLowering &body, func::FuncOp function) {
  LLVM::LLVMFuncOp lowered = body.symbols.createFunction(function);
  if (!function.isExternal())
    body.lowerBody(function.getBody(), lowered.getBody());
  if (body.options.emitCInterface && isPublicFunction(function) &&
      !lowered.isVarArg())
    lowered->setAttr(cInterfaceName, UnitAttr::get(function.getContext()));
  if (lowered->getDiscardableAttr(cInterfaceName))
    body.symbols.addCInterface(function, lowered);
}

/// Lowers the ops of other dialects in an `llvm.func` or an initializer.
static void lowerMixedRegions(RewriterBase &rewriter, BodyLowering &body,
                              Operation *op) {
  for (Region &region : op->getRegions()) {
    if (llvm::all_of(region.getOps(), [&](Operation &inner) {
          return inner.getDialect() == op->getDialect();
        }))
      continue;
    rewriter.modifyOpInPlace(op, [&] {
      Region source(op);
      source.takeBody(region);
      body.lowerBody(source, region);
    });
  }
}

/// Leaves only ops that the direct walk takes.
static LogicalResult lowerByUpstream(RewriterBase &rewriter, ModulePlan &plan) {
  Block *body = plan.module.getBody();
  Block::iterator first = body->begin();
  if (failed(plan.reserved.whileHidden([&] {
        return applyUpstreamPatterns(rewriter, plan.found.needUpstream,
                                     *plan.converter);
      })))
    return failure();
  // The functions of libm are declared at the top, without a location.
  for (Operation &declared : llvm::make_range(body->begin(), first))
    rewriter.modifyOpInPlace(&declared,
                             [&] { declared.setLoc(plan.module.getLoc()); });
  return survey(plan.module, *plan.converter, /*directOnly=*/true);
}

/// Only trying tells whether upstream's patterns take an op, and whether a
/// reserved name is needed.
static bool mayFailLate(const ModulePlan &plan) {
  return !plan.found.needUpstream.empty() || !plan.reserved.empty();
}

static void makeWayForRuntime(RewriterBase &rewriter, ModulePlan &plan) {
  if (plan.reserved.empty())
    return;
  plan.reserved.renamePrivate(rewriter);
  // The survey knows how to call a function by its name. It cannot fail now.
  if (!plan.found.conventions.empty() || !plan.found.variadicFunctions.empty())
    plan.found = *survey(plan.module, *plan.converter, /*directOnly=*/false);
}

static LogicalResult lowerModule(RewriterBase &rewriter, ModulePlan &plan,
                                 const LoweringOptions &options,
                                 LoweringStatistics &statistics) {
  statistics.upstreamOps += plan.found.upstreamOps;
  makeWayForRuntime(rewriter, plan);
  if (!plan.found.needUpstream.empty() &&
      failed(lowerByUpstream(rewriter, plan)))
    return failure();

  LLVMEmitter emitter(rewriter, *plan.converter, plan.module.getLoc());
  Symbols symbols(emitter, plan.module);
  BodyLowering body(emitter, symbols, plan.found, options);
  for (Operation &op : llvm::make_early_inc_range(*plan.module.getBody())) {
    rewriter.setInsertionPoint(&op);
    emitter.setLoc(op.getLoc());
    if (auto function = dyn_cast<func::FuncOp>(op)) {
      lowerFunction(body, function);
      rewriter.eraseOp(function);
    } else if (auto global = dyn_cast<memref::GlobalOp>(op)) {
      symbols.createGlobal(global);
      rewriter.eraseOp(global);
    } else if (!isa<ModuleOp>(op)) {
      lowerMixedRegions(rewriter, body, &op);
    }
  }
  statistics.directOps += body.numLowered;
  return mayFailLate(plan) ? plan.reserved.mergeDeclarations(rewriter)
                           : success();
}

static void restore(RewriterBase &rewriter, ModuleOp module, ModuleOp backup) {
  Block *body = module.getBody();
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
  std::vector<ModulePlan> plans;
  SmallVector<ModuleOp> modules{module};
  for (size_t i = 0; i < modules.size(); ++i) {
    FailureOr<ModulePlan> plan = makePlan(modules[i], options);
    if (failed(plan))
      return failure();
    llvm::append_range(modules, plan->module.getOps<ModuleOp>());
    plans.push_back(std::move(*plan));
  }

  OwningOpRef<ModuleOp> backup;
  if (llvm::any_of(plans, mayFailLate))
    backup = module.clone();
  LoweringStatistics statistics;
  bool lowered = llvm::all_of(plans, [&](ModulePlan &plan) {
    return succeeded(lowerModule(rewriter, plan, options, statistics));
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
