#include "assay/Check/Compare.h"
#include "assay/Check/Inputs.h"
#include "assay/Check/Leaks.h"
#include "assay/Check/Oracle.h"
#include "assay/Support/Text.h"
#include "assay/Support/Walk.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {
namespace {
/// An entry point, and how to call it in each module.
struct Entry {
  FunctionOpInterface function;
  const Bridge &from, &to;
};

/// The steps that the runs of one entry point may take, and have taken.
struct Budget {
  /// Edge values can make a loop endless, so later runs get less fuel.
  void charge(const Observation &run) {
    constexpr uint64_t leastFuel = 100'000;
    spent += std::min(run.steps, fuel);
    lastFault = run.fault ? std::optional(run.fault->kind) : std::nullopt;
    if (!lastFault)
      fuel = std::min(fuel, 16 * run.steps + leastFuel);
    else if (lastFault == Fault::OutOfFuel)
      fuel = std::min(fuel, std::max(fuel / 64, leastFuel));
  }

  uint64_t fuel, spent = 0;
  std::optional<Fault::Kind> lastFault;
};

/// Checks the entry points of one pair of modules.
class Checker {
public:
  Checker(const Oracle &oracle, ModuleOp before, ModuleOp after,
          const CheckOptions &options)
      : facts(oracle.facts), before(before), after(after), options(options),
        original(oracle.semantics, before, before, options),
        transformed(oracle.semantics, before, after, options) {}

  Outcome checkEntry(FunctionOpInterface entry);

private:
  std::optional<Data> storedInputs(FunctionOpInterface entry);
  std::optional<Data> drawInputs(const Bridge &bridge, InputPlan plan,
                                 unsigned attempt, Outcome &outcome);
  Outcome judge(const Observation &expected, const Observation &actual);
  Outcome compareOn(const Entry &entry, ArrayRef<Datum> inputs, Budget &budget);
  /// Compares on the inputs that every function gets.
  Outcome runPlans(const Entry &entry, Budget &budget);
  /// Compares a cheap function on more, at and beside its own constants.
  Outcome runNearLandmarks(const Entry &entry, Budget &budget);
  const Landmarks &landmarksOf(FunctionOpInterface function,
                               std::optional<Landmarks> &own);
  bool leaksCount();

  const Facts &facts;
  ModuleOp before, after;
  const CheckOptions &options;
  Side original, transformed;
  std::optional<Landmarks> moduleLandmarks;
};
} // namespace

static bool isEntryPoint(FunctionOpInterface function) {
  auto lowered = dyn_cast<LLVM::LLVMFuncOp>(function.getOperation());
  if (lowered && (lowered.getLinkage() == LLVM::Linkage::Internal ||
                  lowered.getLinkage() == LLVM::Linkage::Private))
    return false;
  return !function.isExternal() && SymbolTable::getSymbolVisibility(function) ==
                                       SymbolTable::Visibility::Public;
}

static void findEntryPoints(ModuleOp module,
                            SmallVectorImpl<FunctionOpInterface> &entries) {
  for (Operation &op : *module.getBody()) {
    if (auto inner = dyn_cast<ModuleOp>(op); inner && inner.isPublic())
      findEntryPoints(inner, entries);
    else if (auto function = dyn_cast<FunctionOpInterface>(op))
      if (isEntryPoint(function))
        entries.push_back(function);
  }
}

bool Checker::leaksCount() {
  if (options.leaks != RefinementOptions::Leaks::Auto)
    return options.leaks == RefinementOptions::Leaks::On;
  return owesDeallocation(before, after, facts);
}

static Outcome explain(const Fault &fault, const Observation &expected) {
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

Outcome Checker::judge(const Observation &expected, const Observation &actual) {
  Outcome outcome{Verdict::Pass};
  if (actual.fault) {
    outcome = explain(*actual.fault, expected);
  } else if (auto difference = compare(expected, actual)) {
    if (difference->isDoubtful)
      return Outcome::inconclusive({Reason::Doubtful},
                                   "a difference that inexact floats or an "
                                   "affine overflow may have caused");
    outcome = Outcome::finding(Kind::WrongResult, {Reason::Differs},
                               difference->what + " differs");
    outcome.expected = difference->expected;
    outcome.actual = difference->actual;
  } else if (actual.leak && !expected.leak && leaksCount()) {
    outcome = Outcome::finding(Kind::Leak, {Reason::Leaks},
                               "a buffer is no longer freed");
    outcome.expected = "no leak";
    outcome.actual = "a leak";
    outcome.details = StringRef(*actual.leak).trim();
  }
  if (outcome.isFinding() && !expected.doubt.empty())
    return Outcome::inconclusive({Reason::Doubtful},
                                 "a difference, but " + expected.doubt.str());
  return outcome;
}

std::optional<Data> Checker::storedInputs(FunctionOpInterface entry) {
  if (options.inputs.empty() || entry.getName() != options.entry)
    return std::nullopt;
  ScopedDiagnosticHandler quiet(entry.getContext(), [](Diagnostic &) {});
  auto stored = dyn_cast_if_present<ArrayAttr>(
      parseAttribute(options.inputs, entry.getContext()));
  Types types = leavesOf(entry.getArgumentTypes());
  if (!stored || stored.size() != types.size())
    return std::nullopt;
  Machine machine(original.program, {options.fuel, options.memoryBytes});
  Data inputs;
  for (auto [attribute, type] : llvm::zip(stored, types)) {
    auto typed = dyn_cast<TypedAttr>(attribute);
    bool fits =
        typed && (typed.getType() == type ||
                  (isShaped(type) && isa<TensorType>(typed.getType()) &&
                   getElementTypeOrSelf(type) == getElementTypeOrSelf(typed) &&
                   succeeded(verifyCompatibleShape(type, typed.getType()))));
    auto value = fits ? machine.constant(typed, typed.getType()) : std::nullopt;
    if (!value)
      return std::nullopt;
    inputs.push_back(*value);
  }
  return inputs;
}

std::optional<Data> Checker::drawInputs(const Bridge &bridge, InputPlan plan,
                                        unsigned attempt, Outcome &outcome) {
  // Only the first plan may be large: the others are there in case it fails.
  constexpr uint64_t spareElements = 1 << 21;
  Machine machine(
      original.program,
      {attempt ? std::min(options.fuel, spareElements) : options.fuel,
       options.memoryBytes});
  Data inputs;
  for (auto [i, passage] : llvm::enumerate(bridge.arguments)) {
    // Arguments that a remap has merged are promised to be equal.
    size_t source = i;
    if (passage.isMerged)
      source = llvm::find_if(bridge.arguments,
                             [&](const Passage &other) {
                               return other.form != Passage::Dropped &&
                                      other.first == passage.first;
                             }) -
               bridge.arguments.begin();
    auto leaf = drawLeaf(machine, passage.original, plan,
                         options.seed * 1000 + attempt, source);
    if (!leaf && attempt == 0)
      outcome = Outcome::inconclusive(reasonOf(*machine.fault),
                                      machine.fault->message);
    if (!leaf)
      return std::nullopt;
    inputs.push_back(*leaf);
  }
  return inputs;
}

static std::string printInputs(FunctionOpInterface entry,
                               ArrayRef<Datum> inputs) {
  SmallVector<Attribute> attributes;
  for (auto [input, type] :
       llvm::zip(inputs, leavesOf(entry.getArgumentTypes())))
    if (!attributes.emplace_back(toAttribute(input, type)))
      return "";
  std::string text;
  llvm::raw_string_ostream(text)
      << ArrayAttr::get(entry.getContext(), attributes);
  return text;
}

Outcome Checker::compareOn(const Entry &entry, ArrayRef<Datum> inputs,
                           Budget &budget) {
  Observation expected =
      original.observe(entry.from, inputs, budget.fuel, nullptr);
  budget.charge(expected);
  if (expected.fault)
    return Outcome::inconclusive(reasonOf(*expected.fault),
                                 (expected.fault->kind <= Fault::Aborted
                                      ? "the original is at fault: "
                                      : "") +
                                     firstLine(expected.fault->message));
  if (before == after)
    return {Verdict::Pass};
  constexpr uint64_t fuelFactor = 100;
  Outcome outcome =
      judge(expected, transformed.observe(entry.to, inputs,
                                          fuelFactor * (expected.steps + 2000),
                                          &expected));
  if (outcome.isFinding()) {
    FunctionOpInterface function = entry.function;
    outcome.entry = function.getName();
    outcome.inputs = printInputs(function, inputs);
  }
  return outcome;
}

Outcome Checker::runPlans(const Entry &entry, Budget &budget) {
  Outcome outcome;
  bool isClosed = entry.from.arguments.empty();
  unsigned wanted = before == after || isClosed ? 1 : options.runs,
           compared = 0;
  unsigned attempts =
      isClosed ? 1 : std::max<unsigned>(inputPlans().size(), 2 * wanted);
  std::optional<Data> stored = storedInputs(entry.function);
  for (unsigned attempt = 0; attempt < attempts && compared < wanted;) {
    InputPlan plan = inputPlans()[attempt % inputPlans().size()];
    auto inputs = stored ? std::exchange(stored, std::nullopt)
                         : drawInputs(entry.to, plan, attempt++, outcome);
    if (!inputs)
      continue;
    Outcome result = compareOn(entry, *inputs, budget);
    if (result.isFinding())
      return result;
    // Other inputs may get round a fault of the original, but seldom an op.
    bool isFinal = !budget.lastFault || budget.lastFault == Fault::Unsupported;
    if (result.verdict == Verdict::Pass)
      ++compared;
    else if (outcome.reason.empty() || isFinal)
      outcome = result;
    // A large function has had its share after one run.
    if (isFinal && budget.spent > options.fuel / 64)
      break;
  }
  return compared ? Outcome{Verdict::Pass} : outcome;
}

const Landmarks &Checker::landmarksOf(FunctionOpInterface function,
                                      std::optional<Landmarks> &own) {
  if (!findOp(function, llvm::IsaPred<CallOpInterface>))
    return own.emplace(function, facts);
  return moduleLandmarks ? *moduleLandmarks
                         : moduleLandmarks.emplace(before, facts);
}

Outcome Checker::runNearLandmarks(const Entry &entry, Budget &budget) {
  // A campaign's fuel gives the least: a few runs of a generated program.
  uint64_t affordable = std::max<uint64_t>(options.fuel / 4000, 1250);
  constexpr unsigned mostRuns = 48, firstAttempt = 500;
  if (before == after || entry.from.arguments.empty() ||
      budget.spent >= affordable)
    return {Verdict::Pass};
  std::optional<Landmarks> own;
  InputPlan plan{InputPlan::Mixed, 3, &landmarksOf(entry.function, own)};
  for (unsigned i = 0; i < mostRuns && budget.spent < affordable; ++i) {
    plan.style = i % 3 ? InputPlan::Edges : InputPlan::Mixed;
    plan.turn = i % 3 == 1 ? std::optional(i / 3) : std::nullopt;
    budget.fuel = std::min(budget.fuel, affordable);
    Outcome outcome;
    if (auto inputs = drawInputs(entry.to, plan, firstAttempt + i, outcome))
      outcome = compareOn(entry, *inputs, budget);
    if (outcome.isFinding())
      return outcome;
  }
  return {Verdict::Pass};
}

/// Whether `module` holds containers that a function may have moved into.
static bool hasForeignContainer(ModuleOp module) {
  return llvm::any_of(*module.getBody(), [](Operation &op) {
    return op.getNumRegions() > 0 &&
           !isa<FunctionOpInterface, ModuleOp, LLVM::GlobalOp>(op);
  });
}

Outcome Checker::checkEntry(FunctionOpInterface entry) {
  Operation *found =
      findCounterpart(entry, before, after, transformed.program.symbols);
  auto actual = dyn_cast_if_present<FunctionOpInterface>(found);
  if (!actual && (found || hasForeignContainer(after)))
    return Outcome::inconclusive(
        {Reason::NoBridge}, "unsupported: what the entry point has become");
  if (!actual || actual.isExternal()) {
    Outcome gone = Outcome::finding(Kind::WrongResult, {Reason::Differs},
                                    "a public function is gone");
    gone.entry = entry.getName();
    gone.expected = "@" + gone.entry;
    gone.actual = actual ? "only a declaration" : "nothing";
    return gone;
  }
  std::string problem;
  const Bridge *from = original.bridgeTo(entry, entry, problem);
  const Bridge *to = transformed.bridgeTo(entry, actual, problem);
  if (!from || !to)
    return Outcome::inconclusive({Reason::NoBridge}, problem);
  Budget budget{options.fuel};
  Outcome outcome = runPlans({entry, *from, *to}, budget);
  return outcome.verdict == Verdict::Pass
             ? runNearLandmarks({entry, *from, *to}, budget)
             : outcome;
}

/// `@f`, or `@inner::@f` in a nested module.
static std::string pathOf(FunctionOpInterface entry, ModuleOp root) {
  std::string path = "@" + entry.getName().str();
  for (auto module = entry->getParentOfType<ModuleOp>(); module != root;
       module = module->getParentOfType<ModuleOp>())
    if (std::optional<StringRef> name = module.getName())
      path.insert(0, "@" + name->str() + "::");
  return path;
}

Outcome Oracle::compare(ModuleOp before, ModuleOp after,
                        const CheckOptions &options) const {
  SmallVector<FunctionOpInterface> entries;
  findEntryPoints(before, entries);
  Outcome outcome = Outcome::inconclusive({Reason::NoEntryPoint},
                                          "no public function with a body");
  Checker checker(*this, before, after, options);
  for (FunctionOpInterface entry : entries) {
    Outcome result = checker.checkEntry(entry);
    result.compared = result.verdict != Verdict::Inconclusive;
    if (result.isFinding()) {
      result.reason = pathOf(entry, before) + ": " + result.reason;
      return result;
    }
    if (!outcome.compared)
      outcome = std::move(result);
  }
  return outcome;
}

} // namespace assay
