#include "assay/Check/Trial.h"

#include "assay/Check/Compare.h"
#include "assay/Check/Noise.h"
#include "assay/Check/Widen.h"
#include "assay/Support/Text.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

#include <cmath>

using namespace mlir;

namespace assay {

namespace {
/// Judges a run of the transformed side against that of the original.
class RunJudge {
public:
  RunJudge(ModulePair &pair, const Entry &entry, const RunSetup &setup,
           const Observation &expected, const Observation &actual)
      : pair(pair), entry(entry), setup(setup), floats(pair.options.floats),
        expected(expected), actual(actual) {}

  Trial judge();

private:
  Trial judgeValues();
  /// For a fault, or an output of another form.
  Trial judgeDivergence(Outcome finding);
  Trial judgeRounding(ArrayRef<Place> places);
  std::optional<Trial> judgeWidened(ArrayRef<Place> places);
  std::optional<Outcome> findLoosened();
  Trial agree() const;
  Trial convict(Outcome finding) const;

  Observation perturb(Side &side, const Bridge &bridge, unsigned sample) const;
  unsigned mostSamples() const;
  bool mayOverflow() const;

  ModulePair &pair;
  const Entry &entry;
  const RunSetup &setup;
  const FloatOptions &floats;
  Outputs expected, actual;
};
} // namespace

static Trial unsettled(const Twine &reason) {
  return {Trial::Unsettled,
          Outcome::inconclusive({Reason::Doubtful}, reason.str())};
}

static Trial useless(const Twine &reason) {
  return {Trial::Useless,
          Outcome::inconclusive({Reason::NoEvidence}, reason.str())};
}

static Trial outsideDomain() {
  return {Trial::Useless,
          Outcome::inconclusive({Reason::Doubtful},
                                "a difference that an affine overflow or the "
                                "bits of a NaN may have caused")};
}

/// An op that is not supported may hide anything. What the signature cannot
/// take only rules that input out.
static bool isInsideOp(const Fault &fault) {
  return fault.kind == Fault::Unsupported && !fault.stack.empty();
}

Outcome describeFault(const Fault &fault, const Observation &expected) {
  Reason why = reasonOf(fault);
  if (why.code == Reason::Unsupported)
    return Outcome::inconclusive(why, fault.message);
  // A pipeline may honestly trade memory for time, but not recurse for ever.
  if (why.code == Reason::OutOfMemory)
    return Outcome::inconclusive(why, "after the pipeline: " + fault.message);
  Outcome outcome =
      Outcome::finding(Kind::WrongResult, {Reason::Differs}, fault.message);
  if (fault.kind == Fault::Undefined)
    outcome =
        Outcome::finding(Kind::UndefinedBehavior,
                         {Reason::IsUndefined, why.subject}, fault.message);
  else if (why.code == Reason::OutOfFuel)
    outcome = Outcome::finding(Kind::Hang, {Reason::DoesNotEnd},
                               "the transformed program does not end");
  else if (why.code == Reason::OutOfStack)
    outcome.why = {Reason::DoesNotEnd};
  outcome.details = StringRef(fault.describe()).split('\n').second;
  outcome.expected = "a defined run";
  if (!expected.items.empty() && expected.items[0].type)
    outcome.expected =
        formatLeaf(expected.items[0].value, expected.items[0].type, 24);
  outcome.actual = fault.message;
  return outcome;
}

Observation RunJudge::perturb(Side &side, const Bridge &bridge,
                              unsigned sample) const {
  RunSetup again = setup;
  again.perturbation = sample;
  again.opensAllRoundings &= &side == &pair.original;
  return side.observe(bridge, again);
}

unsigned RunJudge::mostSamples() const {
  bool isCostly = expected.seen.steps > pair.options.fuel / 64;
  return isCostly ? 8 : 32;
}

/// Whether an input is infinite, or so large that products overflow.
bool RunJudge::mayOverflow() const {
  bool isHuge = false;
  for (auto [passage, input] : llvm::zip(entry.from->arguments, setup.inputs)) {
    ScalarType type = ScalarType::of(passage.original);
    if (!isObservable(passage.original) || !type.semantics)
      continue;
    double limit =
        std::ldexp(1, APFloat::semanticsMaxExponent(*type.semantics) / 2);
    forEachScalar(input, [&](const Datum &value) {
      isHuge |= std::abs(value.real(type)) > limit;
    });
  }
  return isHuge;
}

Trial RunJudge::agree() const {
  if (actual.seen.leak && !expected.seen.leak && pair.leaksCount()) {
    Outcome leak = Outcome::finding(Kind::Leak, {Reason::Leaks},
                                    "a buffer is no longer freed");
    leak.expected = "no leak";
    leak.actual = "a leak";
    leak.details = StringRef(*actual.seen.leak).trim();
    return convict(leak);
  }
  Contents contents = weigh(expected, actual);
  if (contents == Contents::None)
    return useless(
        "no input gave anything to compare but poison, NaN or empty values");
  return {contents == Contents::Silent ? Trial::Silent : Trial::Agreed};
}

Trial RunJudge::convict(Outcome finding) const {
  if (expected.seen.steeringTaints & Unstable)
    return outsideDomain();
  if (expected.seen.steeringTaints & Arbitrary)
    return unsettled(
        "a difference, but an undefined value decided a branch or an address");
  if (expected.seen.sawAddress)
    return unsettled("a difference, but the program depends on where its "
                     "buffers are, or on whether a copy shares one");
  return {Trial::Wrong, std::move(finding)};
}

Trial RunJudge::judgeDivergence(Outcome finding) {
  bool mayBeRounding = (expected.seen.steeringTaints & Inexact) &&
                       floats.mode != FloatOptions::Mode::Exact;
  Noise noise(expected, actual, {}, false);
  for (unsigned sample = 0; mayBeRounding && sample < mostSamples(); ++sample) {
    noise.add(perturb(pair.original, *entry.from, sample));
    if (noise.hasDiverged() || mayOverflow())
      return useless("rounding decides which way the original goes");
  }
  return convict(std::move(finding));
}

/// A second opinion on a difference between narrow floats, if one is to be had.
std::optional<Trial> RunJudge::judgeWidened(ArrayRef<Place> places) {
  auto isNarrow = [&](Place place) {
    return isNarrowFloat(expected[place].type);
  };
  ModulePair *wide = llvm::any_of(places, isNarrow) ? pair.widened() : nullptr;
  if (!wide)
    return std::nullopt;
  auto function = cast<FunctionOpInterface>(
      findCounterpart(entry.function, pair.before, wide->before,
                      wide->original.program.symbols));
  auto found = wide->entryFor(function);
  if (!std::holds_alternative<Entry>(found))
    return std::nullopt;
  Data inputs;
  for (auto [passage, input] : llvm::zip(entry.from->arguments, setup.inputs))
    inputs.push_back(widenLeaf(input, passage.original));
  RunSetup again = setup;
  again.inputs = inputs;
  again.reference = nullptr;
  Trial trial = runTrial(*wide, std::get<Entry>(found), again);
  if (trial.result == Trial::Agreed)
    return agree();
  if (trial.outcome.kind != Kind::WrongResult)
    return std::nullopt;
  if (hasNewFloatConstant(pair.before, pair.after))
    return unsettled(
        "a difference that constants rounded ahead of time may have caused");
  Outcome finding = describeDifference(expected, actual, places);
  finding.details += "they differ even when both are computed in f32\n";
  return convict(finding);
}

Trial RunJudge::judgeRounding(ArrayRef<Place> places) {
  // The spread only grows, so what is near once stays so.
  constexpr unsigned enoughToConvict = 12;
  Noise noise(expected, actual, places, mayOverflow());
  for (unsigned sample = 0; sample < mostSamples(); ++sample) {
    Noise::Distance distance = noise.distance();
    bool isPlainlyWrong = distance == Noise::Distance::Far &&
                          sample >= enoughToConvict &&
                          noise.farPlaces().size() > 2;
    if (distance == Noise::Distance::Near || isPlainlyWrong)
      break;
    noise.add(perturb(pair.original, *entry.from, sample));
  }
  Noise::Distance distance = noise.distance();
  if (distance != Noise::Distance::Near && noise.hasDiverged())
    return useless("rounding decides which way the original goes");
  if (distance == Noise::Distance::Far)
    return convict(describeDifference(expected, actual, noise.farPlaces()));
  if (std::optional<Trial> second = judgeWidened(places))
    return *second;
  if (distance == Noise::Distance::Between)
    return unsettled("a difference between floats that is too large for "
                     "rounding, and too small to be sure of");
  return agree();
}

/// The transformed side may round as the original does in this run, and yet be
/// free to round otherwise.
std::optional<Outcome> RunJudge::findLoosened() {
  constexpr unsigned samples = 4;
  for (unsigned sample = 0; sample < samples; ++sample) {
    Observation moved = perturb(pair.transformed, *entry.to, sample);
    if (moved.fault)
      continue;
    Outputs outputs(moved);
    Comparison comparison(expected, outputs, floats);
    if (comparison.wrong.empty())
      continue;
    Outcome finding = describeDifference(expected, outputs, comparison.wrong);
    finding.reason +=
        " under a rounding that only the transformed program allows";
    return finding;
  }
  return std::nullopt;
}

Trial RunJudge::judgeValues() {
  Comparison comparison(expected, actual, floats);
  bool isShapeFirst = comparison.misshapen &&
                      (comparison.wrong.empty() ||
                       *comparison.misshapen < comparison.wrong[0].output);
  if (isShapeFirst)
    return judgeDivergence(
        describeForm(expected, actual, *comparison.misshapen));
  if (!comparison.wrong.empty())
    return convict(describeDifference(expected, actual, comparison.wrong));
  if (comparison.isLooser)
    if (std::optional<Outcome> finding = findLoosened())
      return convict(*finding);
  Trial trial =
      comparison.inexact.empty() ? agree() : judgeRounding(comparison.inexact);
  if (trial.result >= Trial::Unsettled)
    return trial;
  if (comparison.hasArbitrary)
    return unsettled("a difference in what depends on an undefined value");
  return comparison.hasUnstable ? outsideDomain() : trial;
}

static bool isUndefinedOnBuffers(const Fault &fault) {
  if (fault.kind != Fault::Undefined || fault.stack.empty())
    return false;
  return hasEffect<MemoryEffects::Allocate>(fault.stack[0]) ||
         llvm::any_of(fault.stack[0]->getOperandTypes(),
                      llvm::IsaPred<BaseMemRefType, LLVM::LLVMPointerType>);
}

Trial RunJudge::judge() {
  if (!actual.seen.fault)
    return judgeValues();
  const Fault &fault = *actual.seen.fault;
  // Bufferization copies such a tensor, though nothing looks at its elements.
  if (expected.seen.madeBadTensor && isUndefinedOnBuffers(fault))
    return unsettled("the original makes a tensor of a bad slice or shape");
  Outcome outcome = describeFault(fault, expected.seen);
  if (outcome.isFinding())
    return judgeDivergence(outcome);
  bool rulesInputOut = fault.kind == Fault::Unsupported && !isInsideOp(fault);
  return {rulesInputOut ? Trial::Useless : Trial::Unsettled, outcome};
}

static Trial judgeOriginal(const Fault &fault) {
  Reason why = reasonOf(fault);
  std::string message = firstLine(fault.message);
  if (why.code == Reason::OriginalUndefined)
    message.insert(0, "the original is at fault: ");
  return {isInsideOp(fault) ? Trial::Unsettled : Trial::Useless,
          Outcome::inconclusive(why, message)};
}

static uint64_t widestVectorIn(ModuleOp module) {
  uint64_t widest = 1;
  module.walk([&](Operation *op) {
    for (Type type : op->getResultTypes())
      if (auto vector = dyn_cast<VectorType>(type))
        widest = std::max<uint64_t>(widest, vector.getNumElements());
  });
  return widest;
}

static bool isOutOfFuel(const Observation &seen) {
  return seen.fault && seen.fault->kind == Fault::OutOfFuel;
}

// A pipeline may honestly pad its vectors, and each lane takes fuel.
static Trial runTransformed(ModulePair &pair, const Entry &entry,
                            RunSetup setup, const Observation &expected) {
  constexpr uint64_t fuelFactor = 100;
  setup.fuel = fuelFactor * (expected.steps + 2000);
  setup.reference = &expected;
  auto observe = [&] {
    RunSetup asWritten = setup;
    asWritten.opensAllRoundings = false;
    return pair.transformed.observe(*entry.to, asWritten);
  };
  Observation actual = observe();
  uint64_t widening = isOutOfFuel(actual) ? widestVectorIn(pair.after) /
                                                widestVectorIn(pair.before)
                                          : 1;
  if (widening > 1) {
    uint64_t owed = llvm::SaturatingMultiply(setup.fuel, widening);
    if (uint64_t given = std::min(owed, pair.options.fuel);
        given > setup.fuel) {
      setup.fuel = given;
      actual = observe();
    }
    if (isOutOfFuel(actual) && setup.fuel < owed)
      return {Trial::Unsettled,
              Outcome::inconclusive({Reason::OutOfFuel},
                                    "after the pipeline: out of fuel")};
  }
  return RunJudge(pair, entry, setup, expected, actual).judge();
}

Trial runTrial(ModulePair &pair, const Entry &entry, RunSetup setup) {
  setup.globals = entry.globals;
  setup.ordersCalls = entry.ordersCalls;
  setup.opensAllRoundings =
      pair.options.floats.mode == FloatOptions::Mode::Rounding;
  Observation expected = pair.original.observe(*entry.from, setup);

  Trial trial{Trial::Agreed};
  if (expected.fault) {
    trial = judgeOriginal(*expected.fault);
    trial.fault = expected.fault->kind;
  } else if (pair.before != pair.after) {
    trial = runTransformed(pair, entry, setup, expected);
  }
  trial.steps = expected.steps;
  trial.usedVariable = expected.usedVariable;
  trial.gaveBufferAway = expected.gaveBufferAway;
  return trial;
}

} // namespace assay
