#include "assay/Check/Refinement.h"

#include "assay/Check/Compare.h"
#include "assay/Check/Inputs.h"
#include "assay/Support/Text.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {
namespace {
/// Checks the entry points of one pair of modules.
class Checker {
public:
  Checker(ModuleOp before, ModuleOp after, const RefinementOptions &options)
      : before(before), after(after), options(options),
        original(before, before, options), transformed(before, after, options) {
  }

  Outcome checkEntry(FunctionOpInterface entry);

private:
  std::optional<Data> storedInputs(FunctionOpInterface entry);
  std::optional<Data> drawInputs(const Bridge &bridge, unsigned attempt,
                                 Outcome &outcome);
  Outcome judge(const Observation &expected, const Observation &actual);
  Outcome runAll(FunctionOpInterface entry, const Bridge &from,
                 const Bridge &to);
  bool leaksCount();

  ModuleOp before, after;
  const RefinementOptions &options;
  Side original, transformed;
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

namespace {
struct Census {
  explicit Census(ModuleOp module) {
    module.walk([&](Operation *op) {
      tensors +=
          llvm::count_if(op->getResultTypes(), llvm::IsaPred<TensorType>);
      if (auto function = dyn_cast<FunctionOpInterface>(op)) {
        results +=
            llvm::count_if(leavesOf(function.getResultTypes()), isShaped);
        tensors += llvm::count_if(function.getArgumentTypes(),
                                  llvm::IsaPred<TensorType>);
        for (unsigned i = 0; i < function.getNumArguments(); ++i)
          outParameters += bool(function.getArgAttr(i, "bufferize.result"));
        isLowered |= isa<LLVM::LLVMFuncOp>(op);
      }
      StringRef name = op->getName().getStringRef();
      allocations += name == "memref.alloc";
      frees += name.ends_with(".dealloc");
      conversions +=
          name.starts_with("bufferization.") && !name.contains("dealloc");
    });
  }

  size_t tensors = 0, results = 0, conversions = 0, outParameters = 0,
         allocations = 0, frees = 0;
  bool isLowered = false;
};
} // namespace

/// A pipeline that makes buffers leaves freeing them to a later one.
bool Checker::leaksCount() {
  if (options.leaks != RefinementOptions::Leaks::Auto)
    return options.leaks == RefinementOptions::Leaks::On;
  Census old(before), now(after);
  // Where nothing is freed yet, a pass may hoist an allocation that never ran.
  if (old.frees == 0 && old.allocations > 0 &&
      now.allocations == old.allocations)
    return false;
  // A wrapper may keep the result that an out-parameter has taken over.
  if (now.outParameters > old.outParameters && now.frees <= old.frees)
    return false;
  return now.tensors >= old.tensors && now.conversions <= old.conversions &&
         (now.results >= old.results || now.isLowered);
}

static Outcome explain(const Fault &fault, const Observation &expected) {
  if (fault.kind == Fault::Unsupported)
    return Outcome::inconclusive(fault.message);
  Outcome outcome =
      Outcome::finding(fault.kind == Fault::Undefined ? Kind::UndefinedBehavior
                                                      : Kind::WrongResult,
                       fault.message);
  if (fault.kind == Fault::OutOfFuel)
    outcome =
        Outcome::finding(Kind::Hang, "the transformed program does not end");
  // A pipeline may honestly trade memory for time, but not recurse for ever.
  if (fault.kind == Fault::Exhausted && !fault.message.starts_with("recursion"))
    return Outcome::inconclusive("after the pipeline: " + fault.message);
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
      return Outcome::inconclusive("a difference that inexact floats or an "
                                   "affine overflow may have caused");
    outcome =
        Outcome::finding(Kind::WrongResult, difference->what + " differs");
    outcome.expected = difference->expected;
    outcome.actual = difference->actual;
  } else if (actual.leak && !expected.leak && leaksCount()) {
    outcome = Outcome::finding(Kind::Leak, "a buffer is no longer freed");
    outcome.expected = "no leak";
    outcome.actual = "a leak";
    outcome.details = StringRef(*actual.leak).trim();
  }
  if (outcome.isFinding() && !expected.doubt.empty())
    return Outcome::inconclusive("a difference, but " + expected.doubt.str());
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

std::optional<Data> Checker::drawInputs(const Bridge &bridge, unsigned attempt,
                                        Outcome &outcome) {
  InputPlan plan = inputPlans()[attempt % inputPlans().size()];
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
      outcome = Outcome::inconclusive(machine.fault->message);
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

Outcome Checker::runAll(FunctionOpInterface entry, const Bridge &from,
                        const Bridge &to) {
  Outcome outcome;
  bool isClosed = from.arguments.empty();
  unsigned wanted = before == after || isClosed ? 1 : options.runs,
           compared = 0;
  unsigned attempts =
      isClosed ? 1 : std::max<unsigned>(inputPlans().size(), 2 * wanted);
  // Edge values can make a loop endless, so later runs get less fuel.
  constexpr uint64_t leastFuel = 100'000;
  uint64_t fuel = options.fuel, spent = 0;
  std::optional<Data> stored = storedInputs(entry);
  for (unsigned attempt = 0; attempt < attempts && compared < wanted;) {
    auto inputs = stored ? std::exchange(stored, std::nullopt)
                         : drawInputs(to, attempt++, outcome);
    if (!inputs)
      continue;
    Observation expected = original.observe(from, *inputs, fuel, nullptr);
    spent += std::min(expected.steps, fuel);
    if (expected.fault) {
      if (outcome.reason.empty() || expected.fault->kind == Fault::Unsupported)
        outcome = Outcome::inconclusive((expected.fault->kind <= Fault::Aborted
                                             ? "the original is at fault: "
                                             : "") +
                                        firstLine(expected.fault->message));
      // Other inputs seldom get round an op, and large ones are dear to draw.
      if (expected.fault->kind == Fault::Unsupported &&
          spent > options.fuel / 64)
        break;
      if (expected.fault->kind == Fault::OutOfFuel)
        fuel = std::min(fuel, std::max(fuel / 64, leastFuel));
      continue;
    }
    constexpr uint64_t fuelFactor = 100;
    Outcome result{Verdict::Pass};
    if (before != after)
      result = judge(expected,
                     transformed.observe(to, *inputs,
                                         fuelFactor * (expected.steps + 2000),
                                         &expected));
    if (result.isFinding()) {
      result.entry = entry.getName();
      result.inputs = printInputs(entry, *inputs);
      return result;
    }
    if (result.verdict == Verdict::Pass)
      ++compared;
    else
      outcome = result;
    fuel = std::min(fuel, 16 * expected.steps + leastFuel);
    // A large function has had its share after one run.
    if (spent > options.fuel / 64)
      break;
  }
  return compared ? Outcome{Verdict::Pass} : outcome;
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
        "unsupported: what the entry point has become");
  if (!actual || actual.isExternal()) {
    Outcome gone =
        Outcome::finding(Kind::WrongResult, "a public function is gone");
    gone.entry = entry.getName();
    gone.expected = "@" + gone.entry;
    gone.actual = actual ? "only a declaration" : "nothing";
    return gone;
  }
  std::string problem;
  const Bridge *from = original.bridgeTo(entry, entry, problem);
  const Bridge *to = transformed.bridgeTo(entry, actual, problem);
  return from && to ? runAll(entry, *from, *to)
                    : Outcome::inconclusive(problem);
}

Outcome checkRefinement(ModuleOp before, ModuleOp after,
                        const RefinementOptions &options) {
  SmallVector<FunctionOpInterface> entries;
  findEntryPoints(before, entries);
  Outcome outcome = Outcome::inconclusive("no public function with a body");
  Checker checker(before, after, options);
  for (FunctionOpInterface entry : entries) {
    Outcome result = checker.checkEntry(entry);
    result.compared = result.verdict != Verdict::Inconclusive;
    if (result.isFinding()) {
      result.reason = "@" + result.entry + ": " + result.reason;
      return result;
    }
    if (!outcome.compared)
      outcome = std::move(result);
  }
  return outcome;
}

} // namespace assay
