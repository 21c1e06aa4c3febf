#include "assay/Check/EntryCheck.h"

#include "assay/Check/Aliasing.h"
#include "assay/Check/Inputs.h"
#include "assay/Check/ModelOptions.h"
#include "assay/Check/Trial.h"
#include "assay/Support/Walk.h"

using namespace mlir;

namespace assay {

namespace {
/// Chooses the inputs and contexts of one entry point, and keeps the score.
class EntryCheck {
public:
  EntryCheck(ModulePair &pair, const Entry &entry)
      : pair(pair), entry(entry), options(pair.options), fuel(options.fuel),
        // A campaign's fuel gives the least: a few runs of a generated program.
        affordable(std::max<uint64_t>(options.fuel / 4000, 1250)) {}

  Outcome run();

private:
  /// The inputs that every function gets.
  void runPlans();
  /// The other contexts, on inputs that have been of use.
  void runContexts();
  /// More inputs for a cheap function, at and beside its own constants.
  void runNearLandmarks();
  /// Only the inputs that the user has given.
  void runGiven();
  void runLeastAligned(ArrayRef<Datum> inputs);
  bool canCallTwice() const;

  SmallVector<InputPlan> conditionedPlansFor() const;
  std::optional<Data> storedInputs();
  std::optional<Data> drawInputs(InputPlan plan, unsigned attempt);
  Trial attempt(RunSetup setup);
  void charge(const Trial &trial);
  void score(const Trial &trial, const RunSetup &setup);
  bool isCheap() const { return spent < affordable; }

  ModulePair &pair;
  const Entry &entry;
  const CheckOptions &options;
  /// For the next run of the original, and what all of them have taken.
  uint64_t fuel, affordable, spent = 0;

  std::vector<Data> usefulInputs;
  /// Stored inputs stay with a finding, however large they are.
  std::optional<uint64_t> hashOfStored;
  unsigned agreed = 0, silent = 0;
  bool lackedEvidence = false;
  bool usesVariables = false, givesBuffersAway = false;
  std::optional<Outcome> finding, unsettled, useless;
};
} // namespace

std::optional<Data> EntryCheck::storedInputs() {
  FunctionOpInterface function = entry.function;
  if (options.inputs.empty() || function.getName() != options.entry)
    return std::nullopt;
  Machine machine(pair.original.program, {options.fuel, options.memoryBytes});
  std::optional<Data> inputs = parseInputs(machine, function, options.inputs);
  if (inputs)
    hashOfStored = hashOf(*inputs);
  else if (machine.fault)
    useless =
        Outcome::inconclusive(reasonOf(*machine.fault), machine.fault->message);
  return inputs;
}

/// The first of the arguments that a remap has merged with that at `position`.
/// They are promised to be equal.
static size_t firstMergedWith(const Bridge &bridge, size_t position) {
  const Passage &passage = bridge.arguments[position];
  if (!passage.isMerged)
    return position;
  auto isSame = [&](const Passage &other) {
    return other.form != Passage::Dropped && other.first == passage.first;
  };
  return llvm::find_if(bridge.arguments, isSame) - bridge.arguments.begin();
}

std::optional<Data> EntryCheck::drawInputs(InputPlan plan, unsigned attempt) {
  // Only the first plans may be large: the others are there in case they fail.
  constexpr uint64_t spareElements = 1 << 21;
  bool isFirst = attempt == 0 || plan.floats == InputPlan::Floats::Scaled;
  Machine machine(
      pair.original.program,
      {isFirst ? options.fuel : std::min(options.fuel, spareElements),
       options.memoryBytes});
  Data inputs;
  for (auto [i, passage] : llvm::enumerate(entry.to->arguments)) {
    auto leaf =
        drawLeaf(machine, passage.original, plan, options.seed * 1000 + attempt,
                 firstMergedWith(*entry.to, i));
    if (!leaf && isFirst)
      useless = Outcome::inconclusive(reasonOf(*machine.fault),
                                      machine.fault->message);
    if (!leaf)
      return std::nullopt;
    inputs.push_back(*leaf);
  }
  return inputs;
}

/// Edge values can make a loop endless, so later runs get less fuel.
void EntryCheck::charge(const Trial &trial) {
  constexpr uint64_t leastFuel = 100'000;
  spent += std::min(trial.steps, fuel);
  if (!trial.fault)
    fuel = std::min(fuel, 16 * trial.steps + leastFuel);
  else if (trial.fault == Fault::OutOfFuel)
    fuel = std::min(fuel, std::max(fuel / 64, leastFuel));
}

void EntryCheck::score(const Trial &trial, const RunSetup &setup) {
  usesVariables |= trial.usedVariable;
  givesBuffersAway |= trial.gaveBufferAway;
  agreed += trial.result == Trial::Agreed;
  lackedEvidence |= trial.outcome.why.code == Reason::NoEvidence;
  silent += trial.result == Trial::Silent;
  // That the original was defined once says more than that it was not at first.
  bool isBetterExcuse =
      !useless || (useless->isOriginalAtFault() && !trial.fault);
  if (trial.result == Trial::Useless && isBetterExcuse)
    useless = trial.outcome;
  if (trial.result == Trial::Unsettled && !unsettled)
    unsettled = trial.outcome;
  if (trial.result != Trial::Wrong)
    return;
  FunctionOpInterface function = entry.function;
  finding = trial.outcome;
  finding->entry = function.getName();
  finding->inputs = printInputs(function, setup.inputs);
  if (finding->inputs.empty() && hashOf(setup.inputs) == hashOfStored)
    finding->inputs = options.inputs;
  if (setup.context == CallingContext::Plain)
    return;
  finding->reason += " " + describe(setup.context).str();
  std::string &subject = finding->why.subject;
  subject += (subject.empty() ? "" : " ") + nameOf(setup.context).str();
}

Trial EntryCheck::attempt(RunSetup setup) {
  setup.fuel = fuel;
  Trial trial = runTrial(pair, entry, setup);
  charge(trial);
  score(trial, setup);
  return trial;
}

SmallVector<InputPlan> EntryCheck::conditionedPlansFor() const {
  auto hasFloatArray = [](const Passage &passage) {
    return isa<ShapedType>(passage.original) &&
           isObservable(passage.original) &&
           ScalarType::of(passage.original).semantics;
  };
  if (llvm::any_of(entry.from->arguments, hasFloatArray))
    return llvm::to_vector(conditionedPlans());
  return {};
}

void EntryCheck::runPlans() {
  bool needsOneRun = pair.before == pair.after || entry.from->arguments.empty();
  SmallVector<InputPlan> extra = conditionedPlansFor();
  size_t wanted = needsOneRun ? 1 : options.runs + extra.size();
  size_t attempts =
      entry.from->arguments.empty()
          ? 1
          : extra.size() + std::max(inputPlans().size(), 2 * wanted);
  std::optional<Data> stored = storedInputs();
  auto next = [&](size_t turn) {
    constexpr unsigned firstExtraAttempt = 400;
    if (turn < extra.size())
      return drawInputs(extra[turn], firstExtraAttempt + turn);
    turn -= extra.size();
    return drawInputs(inputPlans()[turn % inputPlans().size()], turn);
  };
  for (size_t turn = 0;
       turn < attempts && usefulInputs.size() < wanted && !finding;) {
    auto inputs = stored ? std::exchange(stored, std::nullopt) : next(turn++);
    if (!inputs)
      continue;
    Trial trial = attempt({*inputs});
    if (trial.result <= Trial::Silent)
      usefulInputs.push_back(std::move(*inputs));
    // A large function has had its share after one run that was of any use.
    if (trial.result != Trial::Useless && spent > options.fuel / 64)
      break;
  }
}

/// An original may promise more alignment than its elements have, and is then
/// undefined on less.
void EntryCheck::runLeastAligned(ArrayRef<Datum> inputs) {
  constexpr uint64_t mostAlignment = 2048;
  for (uint64_t alignment = 1; alignment <= mostAlignment;
       alignment = std::max<uint64_t>(2 * alignment, 8)) {
    Trial trial = attempt({.inputs = inputs,
                           .context = CallingContext::LeastAlignment,
                           .alignment = alignment});
    if (trial.fault != Fault::Undefined)
      return;
  }
}

/// Only the second call's results are at hand to size out-parameters by.
bool EntryCheck::canCallTwice() const {
  return llvm::none_of(entry.to->results, [](const Passage &passage) {
    return passage.isOut && !passage.buffer.hasStaticShape();
  });
}

void EntryCheck::runContexts() {
  bool hasBuffers =
      llvm::any_of(entry.to->arguments, [](const Passage &passage) {
        return static_cast<bool>(passage.buffer);
      });
  if (hasBuffers && !finding)
    runLeastAligned(usefulInputs.front());
  bool canAlias = mayAlias(pair, entry),
       callsTwice = usesVariables && canCallTwice();
  for (auto [turn, inputs] : llvm::enumerate(usefulInputs)) {
    if (turn > 0 && !isCheap())
      return;
    if (callsTwice && !finding)
      attempt({.inputs = inputs, .context = CallingContext::SecondCall});
    if (givesBuffersAway && !finding)
      attempt({.inputs = inputs, .context = CallingContext::WritingExternals});
    if (!canAlias || finding)
      continue;
    if (auto aliases = chooseAliases(entry, inputs, turn); !aliases.empty())
      attempt({.inputs = inputs,
               .context = CallingContext::AliasedArguments,
               .aliases = aliases});
  }
}

void EntryCheck::runNearLandmarks() {
  constexpr unsigned firstAttempt = 500;
  const unsigned mostRuns = options.edgeRuns;
  if (entry.from->arguments.empty() || !isCheap() || finding)
    return;
  std::optional<Landmarks> own;
  if (!findOp(entry.function, llvm::IsaPred<CallOpInterface>))
    own.emplace(entry.function, pair.oracle.facts);
  InputPlan plan{InputPlan::Mixed, 3, own ? &*own : &pair.landmarks()};
  for (unsigned i = 0; i < mostRuns && isCheap() && !finding; ++i) {
    plan.style = i % 3 ? InputPlan::Edges : InputPlan::Mixed;
    plan.turn = i % 3 == 1 ? std::optional(i / 3) : std::nullopt;
    fuel = std::min(fuel, affordable);
    if (auto inputs = drawInputs(plan, firstAttempt + i))
      attempt({*inputs});
  }
}

void EntryCheck::runGiven() {
  if (std::optional<Data> inputs = storedInputs())
    attempt({*inputs});
}

Outcome EntryCheck::run() {
  bool drawsInputs = modelOf(options).inputs.empty();
  if (drawsInputs)
    runPlans();
  else
    runGiven();
  if (drawsInputs && pair.before != pair.after) {
    // Each of the two may spend all that the plans have left.
    uint64_t spentOnPlans = spent;
    if (!usefulInputs.empty())
      runContexts();
    spent = spentOnPlans;
    runNearLandmarks();
  }
  if (finding)
    return *finding;
  if (unsettled)
    return *unsettled;
  // A function that writes only NaN has not been seen to be silent.
  bool isAlwaysSilent = silent > 0 && !lackedEvidence;
  if (agreed > 0 || isAlwaysSilent)
    return {Verdict::Pass};
  return useless.value_or(
      Outcome::inconclusive({Reason::NoEvidence}, "no input could be drawn"));
}

Outcome checkEntry(ModulePair &pair, FunctionOpInterface function) {
  std::variant<Entry, Outcome> entry = pair.entryFor(function);
  if (auto *obstacle = std::get_if<Outcome>(&entry))
    return *obstacle;
  return EntryCheck(pair, std::get<Entry>(entry)).run();
}

} // namespace assay
