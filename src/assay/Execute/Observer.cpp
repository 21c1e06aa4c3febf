#include "assay/Execute/Observer.h"

#include "assay/Execute/Corners.h"
#include "assay/Execute/Folding.h"
#include "assay/Execute/Peers.h"
#include "assay/Execute/PluginCounters.h"
#include "assay/Execute/Rewrite.h"
#include "assay/Execute/Steps.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

uint64_t eventOf(const PatternUse &pattern) {
  return llvm::xxh3_64bits(pattern.name);
}

Observer::Observer(MLIRContext &context, PatternFilter filter) {
  (void)takePluginCoverage();
  watcher.emplace(context, std::move(filter));
}

void Observer::stopWatching() {
  if (!watcher)
    return;
  watcher->report(feedback);
  watcher.reset();
  feedback.events = takePluginCoverage();
}

static bool isSameButForConstants(ModuleOp one, ModuleOp other) {
  return fingerprint(one, /*ignoresConstants=*/true) ==
         fingerprint(other, /*ignoresConstants=*/true);
}

/// The rewrite that is left once both sides are folded; nothing if they are
/// then the same. Folders may crash, so they run as peers: `whole` is then
/// taken for it.
static std::optional<Rewrite>
rewriteBeyondFolding(ModuleOp before, ModuleOp after, const Rewrite &whole) {
  static constexpr StringLiteral same = "same", differs = "differs\n";
  std::string told = runPeers(*before.getContext(), [&](Stage *stage) {
    // A hundred times what it takes, unless a folder never ends.
    double seconds = 0.02 + 0.001 * countOps(before);
    if (stage)
      stage->enter(Stage::InPeer, "folding", seconds);
    OwningOpRef<ModuleOp> old = foldedCopyOf(before);
    if (isSameButForConstants(*old, after))
      return same.str();
    OwningOpRef<ModuleOp> now = foldedCopyOf(after);
    if (isSameButForConstants(*old, *now))
      return same.str();
    return differs.str() +
           llvm::join(describeRewrite(*old, *now, /*isValid=*/true), "\n");
  });
  StringRef labels = told;
  if (labels == same)
    return std::nullopt;
  if (!labels.consume_front(differs))
    return whole;
  SmallVector<StringRef> lines;
  llvm::SplitString(labels, lines, "\n");
  return Rewrite(lines.begin(), lines.end());
}

static Rewrite droppedIn(const Rewrite &rewrite, MLIRContext &context) {
  Rewrite dropped;
  for (const std::string &label : rewrite) {
    if (!label.starts_with('-'))
      continue;
    OperationName op(opOfLabel(label), &context);
    if (!isStructured(op) && !op.hasTrait<OpTrait::IsTerminator>())
      dropped.insert(label);
  }
  return dropped;
}

void Observer::compareSides(ModuleOp before, ModuleOp after) {
  if (isSameButForConstants(before, after)) {
    // A pattern that applied has been undone.
    feedback.actedOn.clear();
    return;
  }
  feedback.rewrite = describeRewrite(before, after, /*isValid=*/true);
  feedback.dropped = droppedIn(feedback.rewrite, *before.getContext());
  feedback.fired = !feedback.actedOn.empty();
  if (feedback.fired) {
    for (const PatternUse &pattern : feedback.patterns)
      if (pattern.fired)
        feedback.events.push_back(eventOf(pattern));
    return;
  }
  std::optional<Rewrite> own =
      rewriteBeyondFolding(before, after, feedback.rewrite);
  feedback.fired = own.has_value();
  Rewrite steps = own ? describeSteps(before) : Rewrite();
  for (const std::string &step : steps)
    feedback.events.push_back(llvm::xxh3_64bits(step));
  for (const std::string &label : own ? *own : feedback.rewrite) {
    // Or else each of a hundred named ops would make one step look rare.
    if (steps.empty() ||
        !isStructured(OperationName(opOfLabel(label), before.getContext())))
      feedback.events.push_back(llvm::xxh3_64bits(label));
    if (own && isOfOldOp(label))
      feedback.actedOn.insert(opOfLabel(label).str());
  }
  if (feedback.events.empty())
    feedback.events.push_back(0);
}

Feedback Observer::finish(ModuleOp before, ModuleOp after, bool isValid) {
  stopWatching();
  if (!after) {
    feedback.actedOn.clear();
    return std::move(feedback);
  }
  if (!isValid) {
    feedback.fired = true;
    feedback.rewrite = describeRewrite(before, after, isValid);
    return std::move(feedback);
  }
  compareSides(before, after);

  // Mutating a large module is slow, and seldom touches what matters.
  constexpr uint64_t small = 64, largest = 400;
  uint64_t size = countOps(before);
  bool isNear = !feedback.events.empty() || !feedback.patterns.empty();
  if (size <= small && isNear) {
    // A rewrite that only adds ops may depend on any that is there.
    std::set<std::string> ops = feedback.actedOn;
    if (ops.empty())
      before.walk([&](Operation *op) {
        ops.insert(op->getName().getStringRef().str());
      });
    feedback.corners = cornersOf(before, ops);
  }
  if (size <= (feedback.fired ? largest : small) && isNear)
    feedback.text = printIR(before);
  return std::move(feedback);
}

} // namespace assay
