#include "assay/Execute/Model/ModelCheck.h"

#include "assay/Check/Inputs.h"
#include "assay/Check/ModulePair.h"
#include "assay/Execute/Model/Bisect.h"
#include "assay/Execute/Model/Capture.h"
#include "assay/Execute/Model/GivenInputs.h"
#include "assay/Execute/Model/Weights.h"
#include "assay/Execute/Workspace.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Activity.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay {

llvm::Expected<SmallVector<FunctionOpInterface>>
selectEntries(ModuleOp module, const ModelOptions &model, const Facts &facts) {
  SmallVector<FunctionOpInterface> entries = findEntryPoints(module, facts);
  std::string names;
  for (FunctionOpInterface entry : entries)
    names += (names.empty() ? "; there are @" : ", @") + pathOf(entry, module);
  llvm::erase_if(entries, [&](FunctionOpInterface entry) {
    return !model.selects(entry, pathOf(entry, module));
  });
  if (entries.empty() && !model.entry.empty())
    return makeError("there is no public function @" +
                     abbreviate(model.entry, 80) + " with a body" +
                     abbreviate(names, 300));
  if (entries.size() != 1 && !model.inputs.empty())
    return makeError("--entry must say which function --input is for" +
                     abbreviate(names, 300));
  return entries;
}

void addAdvice(Outcome &outcome) {
  if (outcome.verdict != Verdict::Inconclusive)
    return;
  if (outcome.why.code == Reason::OutOfFuel ||
      outcome.why.code == Reason::OutOfMemory)
    outcome.reason += "; --engine jit runs it as compiled code";
  if (outcome.why ==
      Reason{Reason::Unsupported, DenseResourceElementsAttr::name.str()})
    outcome.reason += ", or add --draw-weights";
}

static std::string fileOf(Operation *op) {
  auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  return place ? place.getFilename().str() : "assay";
}

ModelCheck::ModelCheck(Workspace &workspace, const Case &made,
                       CheckOptions &options)
    : workspace(workspace), made(made), options(options),
      model(*options.model) {}

llvm::Error ModelCheck::readInputs() {
  if (model.entry.empty() && model.inputs.empty())
    return llvm::Error::success();
  auto entries =
      selectEntries(*made.module, model, workspace.environment.tables->facts());
  if (!entries || model.inputs.empty())
    return entries.takeError();
  FunctionOpInterface entry = entries->front();
  if (auto error = readGivenInputs(model.inputs, entry, options.memoryBytes)
                       .moveInto(given))
    return error;
  if (model.isNative)
    return llvm::Error::success();
  options.entry = entry.getName();
  options.inputs = printArrays(*given, entry);
  if (options.inputs.empty())
    return makeError(
        "only --engine jit can be given inputs of the types that @" +
        entry.getName() + " takes");
  return llvm::Error::success();
}

std::optional<Outcome> ModelCheck::prepare(const TestSubject &subject) {
  const Facts &facts = workspace.environment.tables->facts();
  auto refuse = [&](const std::string &problem) {
    return Outcome{Verdict::Unreadable, Kind::None,
                   fileOf(*made.module) + ": error: " + problem};
  };
  if (auto error = readInputs())
    return refuse(llvm::toString(std::move(error)));
  if (model.drawsWeights && std::holds_alternative<PairSubject>(subject))
    return refuse("--draw-weights needs a subject to run on them: give "
                  "--pipeline or --opt");
  if (model.drawsWeights) {
    announce("drawing weights");
    drawWeights(*made.module, facts, options.seed);
  }
  if (model.explains)
    announce("checking " + fileOf(*made.module));
  if (!model.isNative)
    return std::nullopt;
  compiler.emplace(facts, options);
  options.lowerWith.clear();
  ModelOptions native = model;
  native.checkEntry = [this](ModulePair &pair, FunctionOpInterface function) {
    return checkNatively(pair, function);
  };
  setModel(options, std::move(native));
  return std::nullopt;
}

bool ModelCheck::wantsWarning() const {
  return model.explains && !model.drawsWeights &&
         hasPlaceholderWeights(*made.module,
                               workspace.environment.tables->facts());
}

static void warnThatInputsAreIgnored(FunctionOpInterface function) {
  tellUser(fileOf(function) + ": warning: the output of @" +
           function.getName() +
           " does not depend on its input, so a fault would not show; "
           "--draw-weights replaces its splat weights");
}

static size_t scalarsIn(const Arrays &arrays) {
  size_t most = 0;
  for (const Array &array : arrays)
    most = std::max(most, array.size());
  return most;
}

Outcome ModelCheck::checkNatively(ModulePair &pair,
                                  FunctionOpInterface function) {
  if (auto bridged = pair.entryFor(function);
      auto *obstacle = std::get_if<Outcome>(&bridged))
    return *obstacle;
  std::optional<Arrays> first = given;
  if (!first && function.getName() == options.entry)
    first = parseArrays(options.inputs, function);
  auto entry = std::make_unique<NativeEntry>(*compiler, function);
  bool hasChanged = pair.before != pair.after && pair.hasChanged(function);
  Outcome outcome = entry->check(hasChanged ? pair.after : nullptr,
                                 std::move(first), /*drawsMore=*/!given);
  if (!outcome.isFinding()) {
    if (wantsWarning() && entry->ignoresInputs())
      warnThatInputsAreIgnored(function);
    return outcome;
  }
  outcome.entry = function.getName();
  if (scalarsIn(entry->lastInputs()) <= mostInlineScalars)
    outcome.inputs = printArrays(entry->lastInputs(), function);
  if (!wrong)
    wrong = std::move(entry);
  return outcome;
}

/// A hash of the interpreter's results on some drawn inputs, if it gives any.
static std::optional<uint64_t> hashOfResults(Side &side, const Bridge &bridge,
                                             const CheckOptions &options,
                                             uint64_t draw) {
  Machine machine(side.program, {options.fuel, options.memoryBytes});
  Data inputs, results;
  for (auto [position, passage] : llvm::enumerate(bridge.arguments))
    if (auto leaf = drawLeaf(machine, passage.original,
                             conditionedPlans().front(), draw, position))
      inputs.push_back(*leaf);
  if (machine.fault)
    return std::nullopt;
  Observation seen =
      side.observe(bridge, {.inputs = inputs, .fuel = options.fuel});
  if (seen.fault)
    return std::nullopt;
  for (const Observation::Item &item :
       ArrayRef(seen.items).take_front(bridge.results.size()))
    results.push_back(item.value);
  return hashOf(results);
}

void ModelCheck::warnOfPlaceholders() {
  const Registry &registry = *workspace.environment.tables;
  auto isFloatArray = [](Type type) {
    return isShaped(type) &&
           isa<FloatType>(cast<ShapedType>(type).getElementType());
  };
  Side side(registry.semantics(), *made.module, *made.module, options);
  for (FunctionOpInterface function :
       llvm::cantFail(selectEntries(*made.module, model, registry.facts()))) {
    std::string problem;
    const Bridge *bridge = side.bridgeTo(function, function, problem);
    if (!bridge || bridge->results.empty() ||
        llvm::none_of(function.getArgumentTypes(), isFloatArray))
      continue;
    if (auto first = hashOfResults(side, *bridge, options, 1);
        first && first == hashOfResults(side, *bridge, options, 2))
      warnThatInputsAreIgnored(function);
  }
}

namespace {
/// A module as a pass has changed it.
struct Snapshot {
  /// How many passes have run.
  size_t passes;
  OwningOpRef<ModuleOp> module;
};
} // namespace

/// None, unless it is a pipeline.
static std::vector<std::string> passesOf(const TestSubject &subject) {
  if (const auto *pipeline = std::get_if<PipelineSubject>(&subject))
    return splitPipeline(pipeline->pipeline);
  return {};
}

/// The original, and each module that differs from the one before.
static std::vector<Snapshot> takeSnapshots(ArrayRef<std::string> passes,
                                           const Case &made,
                                           Workspace &workspace) {
  std::vector<Snapshot> snapshots;
  snapshots.push_back({0, made.module.get().clone()});
  for (auto [position, pass] : llvm::enumerate(passes)) {
    Case stage;
    stage.module = snapshots.back().module->clone();
    Applied applied = PipelineSubject{pass}.apply(stage, workspace);
    workspace.enterPass("");
    if (applied.outcome || applied.run.status != PipelineRun::Succeeded)
      break;
    if (fingerprint(*applied.module) != fingerprint(*stage.module))
      snapshots.push_back({position + 1, std::move(applied.module)});
  }
  return snapshots;
}

Culprit ModelCheck::blame(const TestSubject &subject, ModuleOp after,
                          Outcome &outcome) {
  std::vector<std::string> passes = passesOf(subject);
  std::vector<Snapshot> stages = takeSnapshots(passes, made, workspace);
  if (stages.size() < 2 ||
      fingerprint(*stages.back().module) != fingerprint(after))
    return {subject, subject, made.module.get().clone(), after.clone()};
  Boundary boundary = bisectStages(stages.size() - 1, [&](size_t stage) {
    size_t count = stages[stage].passes;
    announce(
        llvm::formatv("bisecting: compiling what pass {0} of {1}, {2}, leaves",
                      count, passes.size(), PassText(passes[count - 1]).name));
    return wrong->recheck(*stages[stage].module).verdict;
  });
  size_t first = stages[boundary.right + 1].passes - 1,
         end = stages[boundary.wrong].passes;
  ArrayRef<std::string> prefix = ArrayRef(passes).take_front(end);
  outcome.pass = PassText(prefix.back()).name;
  if (end - first > 1)
    outcome.details +=
        llvm::formatv("one of passes {0} to {1} is at fault; what lies between "
                      "them cannot be judged\n",
                      first + 1, end);
  else if (passes.size() > 1)
    outcome.details +=
        llvm::formatv("the first pass to go wrong is number {0} of {1}\n", end,
                      passes.size());
  return {PipelineSubject{llvm::join(prefix.drop_front(first), ",")},
          PipelineSubject{llvm::join(prefix, ",")},
          std::move(stages[boundary.right].module),
          std::move(stages[boundary.wrong].module)};
}

void ModelCheck::explain(const TestSubject &subject, ModuleOp after,
                         Outcome &outcome) {
  Culprit culprit = blame(subject, after, outcome);
  announce("looking for where the runs diverge");
  if (auto place = findDivergence(
          Capture::of(*wrong, *culprit.before, /*measuresNoise=*/true),
          Capture::of(*wrong, *culprit.after, /*measuresNoise=*/false)))
    outcome.details += place->description;
}

// Compiled code sees no undefined behaviour, so it is given only tame inputs.
// The interpreter can try edge values, strided buffers and aliases too.
std::optional<Outcome> ModelCheck::findByInterpreter(ModuleOp after) const {
  CheckOptions frugal = options;
  frugal.fuel = std::min(frugal.fuel, fuelBesideJit);
  setModel(frugal, {.entry = model.entry});
  Outcome outcome = workspace.environment.tables->oracle().compare(
      *made.module, after, frugal);
  if (!outcome.isFinding())
    return std::nullopt;
  outcome.changed = outcome.fired = true;
  return outcome;
}

void ModelCheck::checkEarlierStages(const TestSubject &subject,
                                    Outcome &outcome) {
  std::vector<std::string> passes = passesOf(subject);
  std::vector<Snapshot> stages = takeSnapshots(passes, made, workspace);
  Oracle oracle = workspace.environment.tables->oracle();
  // Ever further back, since each try compiles both sides.
  for (size_t back = 2, step = 1; back < stages.size();
       back += step, step *= 2) {
    const auto &[count, module] = stages[stages.size() - back];
    Outcome earlier = oracle.compare(*made.module, *module, options);
    if (earlier.verdict == Verdict::Pass) {
      outcome.details += llvm::formatv(
          "the first {0} of {1} passes are right\n", count, passes.size());
      return;
    }
    if (!earlier.isFinding() || !wrong)
      continue;
    outcome = std::move(earlier);
    outcome.changed = outcome.fired = true;
    PipelineSubject prefix{llvm::join(ArrayRef(passes).take_front(count), ",")};
    return explain(prefix, *module, outcome);
  }
}

static void markAsNative(Outcome &outcome) {
  auto mark = [](auto &judged) {
    judged.evidence = Evidence::Native;
    if (judged.verdict == Verdict::Pass)
      judged.evidenceNote =
          "trusts the lowering, and sees no undefined behaviour";
  };
  mark(outcome);
  for (FunctionOutcome &function : outcome.functions)
    mark(function);
}

void ModelCheck::finish(const TestSubject &subject, ModuleOp after,
                        Outcome &outcome) {
  if (model.isNative && outcome.verdict == Verdict::Pass && outcome.changed &&
      !given)
    outcome = findByInterpreter(after).value_or(outcome);
  if (model.isNative)
    markAsNative(outcome);
  if (!model.explains)
    return;
  if (!model.isNative)
    addAdvice(outcome);
  if (!model.isNative && outcome.verdict == Verdict::Pass && wantsWarning())
    warnOfPlaceholders();
  if (wrong && outcome.isFinding())
    explain(subject, after, outcome);
  else if (outcome.why == cannotCompile() && outcome.changed)
    checkEarlierStages(subject, outcome);
  if (given && scalarsIn(*given) > mostInlineScalars)
    outcome.inputs.clear();
}

} // namespace assay
