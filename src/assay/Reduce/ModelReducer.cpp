#include "assay/Reduce/ModelReducer.h"

#include "assay/Check/Leaves.h"
#include "assay/Execute/Model/GivenInputs.h"
#include "assay/Execute/Model/ModelCheck.h"
#include "assay/Execute/Model/Weights.h"
#include "assay/Reduce/Edits.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Reduce/ModelCutter.h"
#include "assay/Reduce/Shrink.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Activity.h"
#include "assay/Support/Clock.h"
#include "assay/Support/Crashes.h"
#include "assay/Support/Header.h"
#include "assay/Support/Validity.h"

using namespace mlir;

namespace assay {

static Environment withModel(Environment environment, ModelOptions model) {
  setModel(environment.options, std::move(model));
  return environment;
}

/// The interpreter, with the fuel on which the ordinary reducer is quick.
static Environment frugalOf(const Environment &environment) {
  constexpr uint64_t fuel = 400'000;
  Environment frugal = withModel(environment, {});
  frugal.options.fuel = std::min(frugal.options.fuel, fuel);
  return frugal;
}

namespace {
/// Shrinks a cut, as compiled code for as long as it is too much for the
/// interpreter.
class CutShrinker {
public:
  CutShrinker(Failure &best, const Environment &environment,
              function_ref<bool()> isOutOfTime,
              function_ref<void()> onImprovement)
      : best(best), isOutOfTime(isOutOfTime), onImprovement(onImprovement),
        frugal(frugalOf(environment)),
        compiled(withModel(environment, {.isNative = true})),
        interpreter(frugal, isOutOfTime), native(compiled, isOutOfTime),
        context(environment.makeContext()) {}

  void run();

  /// Whether the interpreter has shown the failure.
  bool fits = false;

private:
  /// Makes `candidate` the best if it fails too.
  bool attempt(Failure candidate);
  bool attemptEdit(ModuleOp edited);
  bool shrinkOnceWith(Edit edit);
  bool goesOn() const { return !fits && !isOutOfTime(); }

  Failure &best;
  function_ref<bool()> isOutOfTime;
  function_ref<void()> onImprovement;
  const Environment frugal, compiled;
  Sandbox interpreter, native;
  std::unique_ptr<MLIRContext> context;
  OwningOpRef<ModuleOp> module;
  /// The real operands, of which smaller arguments get a corner.
  Arrays inputs;
};
} // namespace

// The interpreter comes first, since it also sees what is undefined. What it
// calls that, compiled code may have shown as a wrong result.
bool CutShrinker::attempt(Failure candidate) {
  Outcome outcome = interpreter.run(recheck(candidate)).outcome;
  bool isBeyondIt = llvm::is_contained(
      {Reason::OutOfFuel, Reason::OutOfMemory, Reason::Unsupported},
      outcome.why.code);
  if (isBeyondIt)
    outcome = native.run(recheck(candidate)).outcome;
  if (!outcome.isFinding() || !outcome.compared)
    return false;
  fits = !isBeyondIt;
  outcome.pass = best.outcome.pass;
  if (outcome.inputs.empty())
    outcome.inputs = candidate.outcome.inputs;
  candidate.outcome = std::move(outcome);
  best = std::move(candidate);
  onImprovement();
  return true;
}

static std::string cropFor(FunctionOpInterface function, const Arrays &inputs) {
  Arrays corners;
  for (auto [input, leaf] :
       llvm::zip(inputs, leavesOf(function.getArgumentTypes()))) {
    std::optional<ArrayType> type = ArrayType::of(leaf);
    if (!type || type->element != input.element)
      return "";
    Shape shape(input.shape.begin(), input.shape.end());
    for (auto [size, declared] :
         llvm::zip(shape, type->outer.value_or(Shape())))
      size = ShapedType::isDynamic(declared) ? size : declared;
    std::optional<Array> corner = crop(input, shape);
    if (!corner || !type->admitsShape(shape))
      return "";
    corners.push_back(std::move(*corner));
  }
  return printArrays(corners, function);
}

bool CutShrinker::attemptEdit(ModuleOp edited) {
  bool isValid = false;
  survives([&] { isValid = succeeded(verifyWithScopes(edited)); });
  if (!isValid || bulkOf(edited) >= bulkOf(*module))
    return false;
  Failure candidate{printIR(edited), best.subject};
  candidate.outcome.entry = best.outcome.entry;
  if (auto function =
          edited.lookupSymbol<FunctionOpInterface>(best.outcome.entry))
    candidate.outcome.inputs = cropFor(function, inputs);
  return attempt(std::move(candidate));
}

bool CutShrinker::shrinkOnceWith(Edit edit) {
  for (unsigned variant = 0; goesOn(); ++variant) {
    OwningOpRef<ModuleOp> copy = module->clone();
    Edited edited = edit(&copy->getBody()->back(), variant);
    if (edited == Edited::Exhausted)
      break;
    if (edited == Edited::Yes && attemptEdit(*copy)) {
      module = std::move(copy);
      return true;
    }
  }
  return false;
}

void CutShrinker::run() {
  announce("shrinking sizes, until the interpreter can take over");
  if (llvm::errorToBool(parseChunk({.text = best.text}, *context, frugal.limits)
                            .moveInto(module)))
    return;
  if (auto function =
          module->lookupSymbol<FunctionOpInterface>(best.outcome.entry))
    inputs = parseArrays(best.outcome.inputs, function).value_or(Arrays());
  attempt(best);
  ScopedDiagnosticHandler quiet(context.get(), [](Diagnostic &) {});
  while (shrinkOnceWith(shrinkAllSizes) || shrinkOnceWith(shrinkSize))
    ;
  auto failsToo = [&](const std::string &text) {
    return attempt({text, best.subject, best.outcome}) ? Tried::StillFails
                                                       : Tried::Rejected;
  };
  if (goesOn())
    shrinkModule(module, failsToo, [&] { return !goesOn(); });
}

/// Makes `failure` hold its weights and its inputs, if it is one.
static bool narrowInterpreted(Failure &failure, Environment &environment,
                              const ReduceOptions &options) {
  const ModelOptions model = modelOf(environment.options);
  if (options.test.empty()) {
    failure.outcome = Sandbox(environment, options.isInterrupted)
                          .run(recheck(failure))
                          .outcome;
    addAdvice(failure.outcome);
    if (!failure.outcome.isFinding())
      return false;
  }
  auto context = environment.makeContext();
  auto module =
      parseChunk({.text = failure.text}, *context, environment.limits);
  if (model.drawsWeights && module) {
    drawWeights(**module, environment.tables->facts(),
                environment.options.seed);
    failure.text = printIR(**module);
  }
  llvm::consumeError(module.takeError());
  setModel(environment.options, {.entry = model.entry});
  return true;
}

/// The same, for a module that compiled code has passed.
static bool narrowIfSmall(Failure &failure, Environment &environment,
                          const ReduceOptions &options) {
  ModelOptions model = modelOf(environment.options);
  model.isNative = false;
  Environment frugal = withModel(environment, model);
  frugal.options.fuel = std::min(frugal.options.fuel, fuelBesideJit);
  Failure again = failure;
  if (!model.inputs.empty() || !narrowInterpreted(again, frugal, options))
    return false;
  std::tie(failure, environment) = std::pair(again, frugal);
  return true;
}

bool narrowModel(Failure &failure, StringRef file, Environment &environment,
                 const ReduceOptions &options) {
  const ModelOptions model = modelOf(environment.options);
  if (!model.isNative || !options.test.empty())
    return narrowInterpreted(failure, environment, options);
  double deadline = steadySeconds() + options.seconds;
  auto isOutOfTime = [&] {
    return steadySeconds() > deadline ||
           (options.isInterrupted && options.isInterrupted());
  };
  auto keep = [&] {
    if (options.onImprovement && failure.outcome.isFinding())
      options.onImprovement(failure);
  };
  const Failure whole = failure;
  failure.outcome =
      Outcome::inconclusive("it was stopped before the check ended");
  bool isCut = false;
  cutModel(whole, file, Environment(environment), isOutOfTime,
           [&](Narrowed step) {
             std::tie(failure, isCut) =
                 std::pair(std::move(step.failure), step.isCut);
             if (isCut)
               setModel(environment.options, {.isNative = true});
             keep();
           });
  if (failure.outcome.verdict == Verdict::Pass)
    return narrowIfSmall(failure, environment, options);
  if (!failure.outcome.isFinding() || isOutOfTime())
    return false;
  // A crash, or invalid IR, needs no run.
  if (!failure.outcome.compared) {
    failure.text = withoutHeader(failure.text);
    setModel(environment.options, {.drawsWeights = model.drawsWeights});
    return true;
  }
  if (!isCut && model.drawsWeights)
    return false;
  CutShrinker shrinker(failure, environment, isOutOfTime, keep);
  shrinker.run();
  Environment interpreted = withModel(environment, {});
  if (!shrinker.fits && (isOutOfTime() || !Sandbox(interpreted, isOutOfTime)
                                               .run(recheck(failure))
                                               .outcome.isFinding()))
    return false;
  environment = interpreted;
  return true;
}

} // namespace assay
