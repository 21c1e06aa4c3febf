#include "assay/Campaign/Diagnoser.h"

#include "assay/Campaign/Obstacles.h"
#include "assay/Check/CallingContext.h"
#include "assay/Execute/Rewrite.h"
#include "assay/Execute/Script.h"
#include "assay/Execute/Steps.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Walk.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace mlir;

namespace assay {

Diagnoser::Diagnoser(const Environment &environment,
                     std::function<bool()> isInterrupted)
    : environment(environment), sandbox(environment, std::move(isInterrupted)),
      scratch(environment) {}

// A pass that damages memory may hang in any of the twenty runs of a diagnosis.
// So after one hang, a small module gets no longer than it does in a reduction.
Answer Diagnoser::run(Request request, const Failure &failure) {
  if (hasHung)
    request.passSeconds =
        patienceWith(failure, failure.passSeconds, environment);
  Answer answer = sandbox.run(std::move(request));
  hasHung |= answer.outcome.why.code == Reason::TimedOut;
  return answer;
}

Answer Diagnoser::watch(const Failure &failure, PatternFilter filter,
                        bool wantsAfter) {
  Request request = recheck(failure, wantsAfter);
  std::get<CheckTask>(request.task).watch = std::move(filter);
  return run(std::move(request), failure);
}

/// Whether `outcome` shows that `failure` is gone. That the output is valid can
/// be seen even of a program that cannot be run.
static bool isRidOf(const Failure &failure, const Outcome &outcome) {
  Kind kind = failure.outcome.kind;
  if (kind == Kind::InvalidIR || kind == Kind::Crash)
    return outcome.verdict == Verdict::Pass ||
           (outcome.verdict == Verdict::Inconclusive &&
            outcome.why.code != Reason::CheckerCrashed);
  return outcome.verdict == Verdict::Pass;
}

bool Diagnoser::passesWithout(const Failure &failure,
                              std::vector<std::string> patterns) {
  return isRidOf(failure, watch(failure, {std::move(patterns)}).outcome);
}

static bool madeNothing(const Outcome &outcome) {
  return outcome.kind == Kind::Crash ||
         (outcome.kind == Kind::Hang && !outcome.compared);
}

static bool carriesValues(ModuleOp module) {
  return findOp(module, [](Operation *op) {
    auto loop = dyn_cast<LoopLikeOpInterface>(op);
    return loop && !loop.getInits().empty();
  });
}

// A step is to a script what a pattern is to a pass. The ops that it makes
// differ from payload to payload, and are much the same for unrelated steps.
OpSet Diagnoser::labelsOf(const Failure &failure, const Feedback &feedback) {
  if (failure.outcome.pass != scriptPass)
    return rewriteOf(failure, feedback);
  auto context = scratch.lease();
  auto module =
      parseChunk({.text = failure.text}, *context, environment.limits);
  OpSet labels =
      llvm::errorToBool(module.takeError()) ? OpSet() : describeSteps(**module);
  // Only the payload tells apart the crashes of one step.
  if (labels.empty() || failure.outcome.kind == Kind::Crash)
    labels.merge(rewriteOf(failure, feedback));
  else if (failure.outcome.compared)
    labels.merge(obstaclesToStep(**module, failure.outcome));
  else if (feedback.rewrite.contains(danglingUse.str()))
    labels.insert(danglingUse.str());
  return labels;
}

OpSet Diagnoser::rewriteOf(const Failure &failure, const Feedback &feedback) {
  OpSet ops = madeNothing(failure.outcome) ? OpSet() : feedback.rewrite;
  bool hasRewrite = ops.size() > ops.count(danglingUse.str());
  bool mayOverlook = failure.outcome.compared && feedback.patterns.empty();
  if (hasRewrite && !mayOverlook)
    return ops;
  auto context = scratch.lease();
  auto module =
      parseChunk({.text = failure.text}, *context, environment.limits);
  if (llvm::errorToBool(module.takeError()))
    return ops;
  if (hasRewrite) {
    ops.merge(obstaclesToPass(**module, environment.tables->facts()));
    if (carriesValues(**module))
      ops.insert(carriedValues.str());
    return ops;
  }
  (*module)->walk([&](Operation *op) {
    bool onlyYields =
        op->hasTrait<OpTrait::IsTerminator>() && !op->hasSuccessors();
    // A loop has to compute something, and what is an accident.
    bool isFiller = op->hasTrait<OpTrait::Elementwise>() &&
                    op->getParentOfType<LoopLikeOpInterface>();
    if (!onlyYields && !isFiller && !op->hasTrait<OpTrait::ConstantLike>() &&
        op != **module)
      ops.insert(op->getName().getStringRef().str());
  });
  return ops;
}

static bool areAlike(const Outcome &seen, const Outcome &wanted) {
  if (!seen.isFinding() || seen.kind != wanted.kind)
    return false;
  return wanted.compared
             ? seen.actual == wanted.actual
             : FailureSignature(seen).reason == FailureSignature(wanted).reason;
}

std::optional<Rewrite> Diagnoser::findFaultyFold(const Failure &failure) {
  for (bool isConversion : {false, true}) {
    Request request = recheck(failure);
    auto &task = std::get<CheckTask>(request.task);
    task.subject = FoldingSubject{isConversion};
    task.watch.emplace();
    Answer folded = run(std::move(request), failure);
    if (!areAlike(folded.outcome, failure.outcome))
      continue;
    Rewrite fold = rewriteOf(failure, folded.feedback);
    std::erase_if(fold, isObstacle);
    fold.erase(carriedValues.str());
    return fold;
  }
  return std::nullopt;
}

// Each application of a pattern must keep the meaning of the module, so the
// first after which the case fails is at fault.
std::string Diagnoser::bisectPatterns(const Failure &failure,
                                      const std::vector<std::string> &skipped) {
  Answer good = watch(failure, {skipped, 0});
  uint64_t low = 0, high = UINT64_MAX;
  while (!good.outcome.isFinding() && !good.feedback.firstCutOff.empty()) {
    if (high - low == 1)
      return isRidOf(failure, good.outcome) ? good.feedback.firstCutOff : "";
    uint64_t limit = high == UINT64_MAX ? 4 * low + 4 : low + (high - low) / 2;
    Answer answer = watch(failure, {skipped, limit});
    if (answer.outcome.isFinding()) {
      high = limit;
    } else {
      low = limit;
      good = std::move(answer);
    }
  }
  return "";
}

static bool breaksIR(const Outcome &outcome) {
  return outcome.kind == Kind::Crash || outcome.kind == Kind::InvalidIR;
}

// Many a pass ends by cleaning up with patterns. What those make of a module
// that is wrong already is an accident.
void Diagnoser::lookBeforePatterns(const Failure &failure, Variant &variant) {
  Answer early = watch(failure, {.limit = 0});
  const Outcome &first = early.outcome, &last = failure.outcome;
  bool isAsWrong = first.isFinding() && last.compared &&
                   first.kind == last.kind && first.actual == last.actual;
  if (!isAsWrong && !(breaksIR(first) && breaksIR(last)))
    return;
  if (FailureSignature earlier(first);
      earlier != FailureSignature(last) && !isAsWrong) {
    variant.earlierKind = earlier.kind;
    variant.earlierReason = earlier.reason;
  }
  variant.stack = stackOf(first);
  Failure unfinished{failure.text, failure.subject, first};
  unfinished.outcome.pass = last.pass;
  variant.ops = labelsOf(unfinished, early.feedback);
}

bool Diagnoser::isMasked(const Failure &failure) {
  auto context = scratch.lease();
  auto module =
      parseChunk({.text = failure.text}, *context, environment.limits);
  return !llvm::errorToBool(module.takeError()) && hasMaskedOp(**module);
}

Cause Diagnoser::diagnose(const Failure &failure) {
  Variant variant{.stack = stackOf(failure.outcome),
                  .isFlaky = failure.isFlaky(),
                  .needsAliasing = failure.outcome.why.subject ==
                                   nameOf(CallingContext::AliasedArguments)};
  // Each run of a hang would take all of its time.
  bool timesOut =
      failure.outcome.kind == Kind::Hang && madeNothing(failure.outcome);
  Feedback feedback =
      madeNothing(failure.outcome) ? Feedback() : watch(failure).feedback;
  variant.ops = labelsOf(failure, feedback);
  if (timesOut || failure.isFlaky())
    return {failure.outcome, variant};
  if (std::optional<Rewrite> fold = findFaultyFold(failure)) {
    variant.pattern = foldingPattern;
    variant.ops = *fold;
  } else if (!failure.subject.isTool()) {
    variant.pattern = bisectPatterns(failure);
    if (variant.pattern.empty())
      lookBeforePatterns(failure, variant);
    variant.isBroad =
        failure.outcome.compared &&
        llvm::any_of(feedback.patterns, [&](const PatternUse &use) {
          return use.isBroad && use.name == variant.pattern;
        });
    if (variant.isBroad)
      variant.ops = feedback.dropped;
    if (!variant.pattern.empty() && isMasked(failure))
      variant.ops.insert(underMask.str());
  }
  return {failure.outcome, variant};
}

} // namespace assay
