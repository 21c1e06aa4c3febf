#include "assay/Transforms/Lowering/Children.h"

#include "assay/Transforms/Lowering/Batches.h"
#include "assay/Transforms/Lowering/BodyLowering.h"

using namespace mlir;

namespace assay::lowering {

namespace {

/// What all threads share, and none changes.
struct Task {
  ModuleOp module;
  const LLVMTypeConverter &converter;
  const Survey &found;
  const LoweringOptions &options;

  bool isFunctionToLower(Operation *op) const {
    return isa<func::FuncOp>(op) && !found.kept.contains(op);
  }
};

/// What one thread lowers with.
struct Worker {
  Worker(OpBuilder &builder, Task task)
      : emitter(builder, task.converter, task.module.getLoc()),
        symbols(emitter), body(emitter, symbols, task.found, task.options) {}

  Needs takeNeeds() { return std::exchange(symbols.needs, {}); }

  LLVMEmitter emitter;
  Symbols symbols;
  BodyLowering body;
};

/// Functions that were lowered outside their module.
struct Batch {
  struct Entry {
    Operation *original;
    /// The last of the ops in `lowered` that stand for it.
    Operation *last;
    Needs needs;
  };

  Block lowered;
  std::vector<Entry> entries;
  uint64_t numLowered = 0;
};

} // namespace

static void lowerFunction(BodyLowering &body, func::FuncOp function) {
  body.emitter.setLoc(function.getLoc());
  Convention convention = body.survey.getConvention(function.getSymNameAttr());
  LLVM::LLVMFuncOp lowered = body.symbols.createFunction(function, convention);
  if (!function.isExternal())
    body.lowerBody(function.getBody(), lowered.getBody(), convention);
  // As with upstream: C can call such a function as it is.
  if (convention == Convention::Bare)
    return;
  if (body.options.emitCInterface && isPublicFunction(function) &&
      !lowered.isVarArg())
    lowered->setAttr(cInterfaceName, UnitAttr::get(function.getContext()));
  if (lowered->getDiscardableAttr(cInterfaceName))
    body.symbols.addCInterface(function, lowered);
}

static void lowerBatch(Task task, ArrayRef<Operation *> functions,
                       Batch &batch) {
  OpBuilder builder(task.module.getContext());
  builder.setInsertionPointToEnd(&batch.lowered);
  Worker worker(builder, task);
  for (Operation *function : functions) {
    lowerFunction(worker.body, cast<func::FuncOp>(function));
    batch.entries.push_back(
        {function, &batch.lowered.back(), worker.takeNeeds()});
    // Erasing is a quarter of the work, and the body is still in this cache.
    Region().takeBody(function->getRegion(0));
  }
  batch.numLowered = worker.body.numLowered;
}

static std::vector<Batch> lowerInParallel(RewriterBase &rewriter, Task task) {
  MLIRContext *context = rewriter.getContext();
  if (rewriter.getListener() || task.found.numOps < leastOpsForThreads ||
      context->getNumThreads() < 2)
    return {};
  SmallVector<Operation *> functions;
  for (Operation &op : *task.module.getBody())
    if (task.isFunctionToLower(&op))
      functions.push_back(&op);
  if (functions.size() < 2)
    return {};
  return mapBatches<Batch>(context, functions, /*inParallel=*/true,
                           [&](ArrayRef<Operation *> some, Batch &batch) {
                             lowerBatch(task, some, batch);
                           });
}

static void lowerChild(RewriterBase &rewriter, Worker &worker, Task task,
                       Operation *child) {
  rewriter.setInsertionPoint(child);
  worker.emitter.setLoc(child->getLoc());
  if (task.isFunctionToLower(child)) {
    lowerFunction(worker.body, cast<func::FuncOp>(child));
    rewriter.eraseOp(child);
  } else if (isa<memref::GlobalOp>(child) && !task.found.kept.contains(child)) {
    worker.symbols.createGlobal(cast<memref::GlobalOp>(child));
    rewriter.eraseOp(child);
  } else if (child->getNumRegions() != 0) {
    rewriter.modifyOpInPlace(child, [&] { worker.body.lowerInside(child); });
  }
}

uint64_t lowerChildren(RewriterBase &rewriter, ModuleOp module,
                       const LLVMTypeConverter &converter, const Survey &found,
                       const LoweringOptions &options) {
  Task task{module, converter, found, options};
  Worker worker(rewriter, task);
  Declarations declarations(rewriter, module);
  Block *body = module.getBody();
  Block::iterator next = body->begin();
  auto lowerUpTo = [&](Block::iterator end) {
    while (next != end) {
      lowerChild(rewriter, worker, task, &*next++);
      rewriter.clearInsertionPoint();
      declarations.add(worker.takeNeeds());
    }
  };
  uint64_t numLowered = 0;
  for (Batch &batch : lowerInParallel(rewriter, task)) {
    numLowered += batch.numLowered;
    for (const Batch::Entry &entry : batch.entries) {
      lowerUpTo(entry.original->getIterator());
      body->getOperations().splice(next++, batch.lowered.getOperations(),
                                   batch.lowered.begin(),
                                   std::next(entry.last->getIterator()));
      entry.original->erase();
      declarations.add(entry.needs);
    }
  }
  lowerUpTo(body->end());
  return numLowered + worker.body.numLowered;
}

} // namespace assay::lowering
