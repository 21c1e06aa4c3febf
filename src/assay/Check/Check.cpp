#include "assay/Check/Check.h"

#include "assay/Support/Text.h"
#include "mlir/IR/OwningOpRef.h"

using namespace mlir;

namespace assay {

/// All of an op but its operands and regions.
static llvm::hash_code hashOf(Operation *op) {
  return llvm::hash_combine(op->getName(), op->getRawDictionaryAttrs(),
                            op->hashProperties(), op->getResultTypes());
}

uint64_t fingerprint(Operation *root, bool ignoresConstants) {
  // Values and blocks are numbered as they are first seen.
  llvm::SmallDenseMap<const void *, size_t, 512> numbers;
  auto number = [&](const void *key) {
    return numbers.try_emplace(key, numbers.size()).first->second;
  };
  auto isIgnored = [&](Operation *op) {
    return ignoresConstants && op && op->hasTrait<OpTrait::ConstantLike>();
  };
  // The hash so far, and then all about one op.
  SmallVector<size_t, 32> words = {0};
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isIgnored(op))
      return;
    words.append({hashOf(op), number(op->getBlock())});
    for (Value operand : op->getOperands())
      words.push_back(isIgnored(operand.getDefiningOp())
                          ? size_t(hashOf(operand.getDefiningOp()))
                          : number(operand.getAsOpaquePointer()));
    for (Value result : op->getResults())
      words.push_back(number(result.getAsOpaquePointer()));
    for (Block *successor : op->getSuccessors())
      words.push_back(number(successor));
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        words.append({number(&block), region.getRegionNumber()});
        for (Value argument : block.getArguments())
          words.append({hash_value(argument.getType()),
                        number(argument.getAsOpaquePointer())});
      }
    words.assign(1, llvm::hash_combine_range(words));
  });
  return words[0];
}

static bool freesBuffers(StringRef pipeline) {
  return pipeline.contains("buffer-deallocation-pipeline") ||
         pipeline.contains("ownership-based-buffer-deallocation");
}

/// Compares the two modules once `lowerWith` has run on both.
static Outcome checkLowered(const Transformation &done, StringRef lowerWith,
                            const RefinementOptions &options) {
  ModuleOp before = done.before, after = done.after;
  auto lowering = Pipeline::parse(lowerWith, *before.getContext());
  if (!lowering)
    return Outcome::inconclusive(llvm::toString(lowering.takeError()));
  OwningOpRef<ModuleOp> old = before.clone(), now = after.clone();
  for (ModuleOp side : {*old, *now})
    if (PipelineRun run = lowering->run(side);
        run.status != PipelineRun::Succeeded)
      return Outcome::inconclusive("--lower-with failed: " +
                                   firstLine(run.errors));
  return checkRefinement(*old, done.changed ? *now : *old, options);
}

static Outcome judge(const Transformation &done, const CheckOptions &options) {
  for (const Invariant &invariant : options.invariants)
    if (auto problem = invariant.check(done)) {
      Outcome broken = Outcome::finding(
          Kind::Invariant, invariant.name + ": " + firstLine(*problem));
      broken.details = StringRef(*problem).split('\n').second;
      return broken;
    }
  if (options.onPass)
    options.onPass("");
  if (done.run.status == PipelineRun::Failed)
    return {Verdict::Declined, Kind::None,
            done.run.errors.empty() ? "the pass failed, and did not say why"
                                    : firstLine(done.run.errors)};
  RefinementOptions refinement = options;
  if (refinement.leaks == CheckOptions::Leaks::Auto &&
      freesBuffers(done.pipeline))
    refinement.leaks = CheckOptions::Leaks::On;
  if (!options.lowerWith.empty())
    return checkLowered(done, options.lowerWith, refinement);
  return checkRefinement(done.before, done.changed ? done.after : done.before,
                         refinement);
}

Outcome check(ModuleOp module, const Transformer &transformer,
              StringRef pipeline, const CheckOptions &options) {
  OwningOpRef<ModuleOp> after = module.clone();
  PipelineRun run = transformer(after);
  if (run.status == PipelineRun::LeftInvalidIR) {
    Outcome invalid = Outcome::finding(Kind::InvalidIR, firstLine(run.errors));
    invalid.pass = run.pass;
    invalid.changed = invalid.fired = true;
    return invalid;
  }
  bool succeeded = run.status == PipelineRun::Succeeded;
  // A pass that fails may leave anything behind, so look only if asked to.
  bool changed = (succeeded || !options.invariants.empty()) &&
                 fingerprint(module) != fingerprint(*after);
  if (succeeded && options.onTransformed)
    options.onTransformed(*after);
  Outcome outcome =
      judge({module, *after, pipeline, run, changed, options}, options);
  outcome.pass = run.pass;
  outcome.changed = succeeded && changed;
  outcome.fired =
      outcome.changed && fingerprint(module, true) != fingerprint(*after, true);
  return outcome;
}

Outcome check(ModuleOp module, StringRef text, const CheckOptions &options) {
  auto pipeline = Pipeline::parse(text, *module.getContext());
  if (!pipeline)
    return Outcome::inconclusive(llvm::toString(pipeline.takeError()));
  return check(
      module,
      [&](OwningOpRef<ModuleOp> &copy) {
        return pipeline->run(*copy, options.onPass);
      },
      text, options);
}

} // namespace assay
