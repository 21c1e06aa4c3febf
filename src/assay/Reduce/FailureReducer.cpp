#include "assay/Reduce/FailureReducer.h"

#include "assay/Reduce/Reduction.h"

using namespace mlir;

namespace assay {

Request recheck(const Failure &failure, bool wantsAfter) {
  Request request{
      textSource(failure.text),
      CheckTask{.subject = loadSubject(failure.subject),
                .inputs = {failure.outcome.entry, failure.outcome.inputs},
                .wantsAfter = wantsAfter}};
  if (failure.passSeconds > 0)
    request.passSeconds = failure.passSeconds;
  return request;
}

void blameLastPass(Failure &failure) {
  std::vector<std::string> passes = passNamesOf(failure.subject.pipeline);
  if (failure.outcome.pass.empty() && !passes.empty())
    failure.outcome.pass = passes.back();
}

FailureReducer::FailureReducer(const Environment &environment,
                               ReduceOptions options)
    : environment(environment), options(std::move(options)),
      sandbox(environment, this->options.isInterrupted),
      scratch(std::make_shared<ScratchContext>(environment)) {}

FailureReducer::FailureReducer(const Environment &environment,
                               const FailureReducer &other)
    : environment(environment), options(other.options),
      sandbox(environment, other.sandbox), scratch(other.scratch) {}

bool FailureReducer::reproduce(Failure &failure) {
  Reduction reduction(environment, options, sandbox, failure);
  // Three in a row is taken for always. A hang is too slow to repeat.
  constexpr unsigned sure = 3, most = 10;
  const Failure given = failure;
  std::optional<double> seconds = recheck(given).passSeconds;
  failure.failures = failure.tries = 0;
  while (failure.tries < (failure.isFlaky() ? most : sure)) {
    ++failure.tries;
    Outcome outcome = reduction.run(given, seconds);
    bool isFirstFailure = outcome.isFinding() && failure.failures++ == 0;
    if (isFirstFailure || !failure.outcome.isFinding())
      failure.outcome = outcome;
    if (outcome.kind == Kind::Hang || outcome.verdict == Verdict::Unreadable ||
        reduction.isPastDeadline())
      break;
  }
  return failure.failures > 0;
}

void FailureReducer::isolatePass(Failure &failure) {
  Reduction(environment, options, sandbox, failure).isolatePass();
}

bool FailureReducer::isWithinReach(const Failure &failure) {
  if (sandbox.run(runAlone(failure)).outcome.isOriginalAtFault())
    return false;
  return !failure.outcome.compared ||
         sandbox.run(recheck(failure)).outcome.kind == failure.outcome.kind;
}

void FailureReducer::reduce(Failure &failure, const Request *origin) {
  // Many edits make a loop endless, and each such one burns all the fuel. So
  // work with the least fuel on which the failure still shows.
  Environment frugal = environment;
  for (frugal.options.fuel = 100'000;
       frugal.options.fuel < environment.options.fuel;
       frugal.options.fuel *= 16)
    if (FailureReducer cheaper(frugal, *this); cheaper.isWithinReach(failure))
      return cheaper.reduce(failure, origin);

  Reduction reduction(environment, options, sandbox, failure);
  if (!sandbox.run(runAlone(failure)).outcome.isOriginalAtFault())
    reduction.requireDefined();
  reduction.dropSolver();
  reduction.requireSoundScript();
  auto context = scratch->lease();
  if (origin)
    reduction.shrinkChoicesOf(*origin, *context);
  reduction.isolatePass();
  reduction.isolateStep(*context);
  auto module =
      parseChunk({.text = failure.text}, *context, environment.limits);
  if (!module)
    return llvm::consumeError(module.takeError());
  reduction.shrinkIR(*module);
  // The solver is slow on all that it rejects, so it gets only what is left.
  unsigned effort = environment.options.proofEffort;
  if (const auto *task =
          origin ? std::get_if<CheckTask>(&origin->task) : nullptr)
    effort = task->proofEffort.value_or(effort);
  if (reduction.useSolverIfNeeded(effort))
    reduction.shrinkIR(*module);
  reduction.shrinkSubject();
  if (failure.isFlaky())
    if (Failure again = failure; reproduce(again))
      failure = again;
  blameLastPass(failure);
}

} // namespace assay
