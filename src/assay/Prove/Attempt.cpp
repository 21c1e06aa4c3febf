#include "assay/Prove/Attempt.h"

#include "assay/Check/Inputs.h"
#include "assay/Check/Trial.h"
#include "assay/Prove/Symbolic.h"

using namespace mlir;

namespace assay {

void Attempt::forEachInput(
    Data &inputs, function_ref<void(size_t, ScalarType, Datum &)> visit) const {
  for (size_t argument = 0; argument < inputs.size(); ++argument)
    if (Type type = entry.from->arguments[argument].original;
        isObservable(type))
      updateScalars(inputs[argument],
                    [&, scalar = ScalarType::of(type)](Datum &value) {
                      visit(argument, scalar, value);
                    });
}

bool Attempt::giveUp(const Twine &reason) {
  if (obstacle.empty())
    obstacle = reason.str();
  return false;
}

RunSetup Attempt::setupFor(ArrayRef<Datum> inputs) const {
  return {.inputs = inputs,
          .fuel = std::min(pair.options.fuel, effort.left() / 4),
          .globals = entry.globals,
          .ordersCalls = entry.ordersCalls};
}

bool Attempt::replay(ArrayRef<Datum> inputs) {
  Trial trial = runTrial(pair, entry, setupFor(inputs));
  effort.spend(trial.steps);
  hasAgreed |= trial.result == Trial::Agreed;
  if (trial.result < Trial::Unsettled)
    return true;
  verdict = trial.outcome;
  if (trial.result == Trial::Wrong) {
    FunctionOpInterface function = entry.function;
    verdict->entry = function.getName();
    verdict->inputs = printInputs(function, inputs);
  }
  return giveUp(verdict->reason);
}

bool Attempt::refute(ArrayRef<Datum> inputs) {
  return replay(inputs) &&
         giveUp("a difference that no run confirms, as from an open rounding "
                "or a function that the solver does not know");
}

Observation Attempt::runOriginal(ArrayRef<Datum> inputs) {
  RunSetup setup = setupFor(inputs);
  setup.opensAllRoundings =
      pair.options.floats.mode == FloatOptions::Mode::Rounding;
  Observation seen = pair.original.observe(*entry.from, setup);
  effort.spend(seen.steps);
  return seen;
}

Observation Attempt::runTransformed(ArrayRef<Datum> inputs,
                                    const Observation &expected) {
  // As much as the oracle gives, so that an endless run does not use all up.
  constexpr uint64_t fuelFactor = 100;
  RunSetup setup = setupFor(inputs);
  setup.fuel =
      std::min(effort.left() / 2, fuelFactor * (expected.steps + 2000));
  setup.reference = &expected;
  Observation seen = pair.transformed.observe(*entry.to, setup);
  effort.spend(seen.steps);
  return seen;
}

bool Attempt::isExcused(const Observation &expected) {
  if (expected.fault &&
      reasonOf(*expected.fault).code == Reason::OriginalUndefined)
    return true;
  return expected.steeringTaints & Unstable;
}

static std::string describeLimit(const Fault &fault) {
  if (fault.kind == Fault::OutOfFuel)
    return "a run is too long to follow";
  return StringRef(fault.message).split('\n').first.str();
}

bool Attempt::checkOriginal(const Observation &expected) {
  if (expected.fault && !isExcused(expected))
    return giveUp(describeLimit(*expected.fault));
  sawAddress |= expected.sawAddress;
  if (expected.questions.empty())
    return true;
  // A run has one answer of each call, of all that the callee could give.
  for (Operation *symbol : pair.original.graph.reachedFrom(entry.function))
    if (auto callee = dyn_cast<FunctionOpInterface>(symbol);
        callee && expected.questions.contains(callee.getName()))
      if (callee.getNumResults() > 0 || expected.gaveBufferAway ||
          !entry.ordersCalls)
        return giveUp("no term for what the external @" + callee.getName() +
                      " does");
  return true;
}

bool Attempt::checkTransformed(const Observation &expected,
                               const Observation &actual) {
  wasDefined = true;
  sawAddress |= actual.sawAddress;
  if (actual.fault)
    return giveUp(describeLimit(*actual.fault));
  if (actual.leak && !expected.leak && pair.leaksCount())
    return giveUp("a buffer may leak");
  return true;
}

} // namespace assay
