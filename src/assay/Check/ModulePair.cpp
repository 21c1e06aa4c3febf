#include "assay/Check/ModulePair.h"

#include "assay/Check/Leaks.h"
#include "assay/Check/Widen.h"
#include "assay/Support/Walk.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

#include <set>

using namespace mlir;

namespace assay {

struct ModulePair::Widened {
  OwningOpRef<ModuleOp> before, after;
  CheckOptions options;
  std::optional<ModulePair> pair;
};

bool isUnordered(Operation *op, const Facts &facts) {
  return op->getNumRegions() > 0 && (isa<DestinationStyleOpInterface>(op) ||
                                     facts.hasRole(op, OpRole::Unordered));
}

static bool isUnorderedCall(Operation *op, const Facts &facts) {
  if (!isa<CallOpInterface>(op))
    return false;
  while ((op = op->getParentOp()))
    if (isUnordered(op, facts))
      return true;
  return false;
}

ModulePair::ModulePair(const Oracle &oracle, ModuleOp before, ModuleOp after,
                       const CheckOptions &options)
    : oracle(oracle), before(before), after(after), options(options),
      globals(findPublicGlobals(before)),
      original(oracle.semantics, before, before, options),
      transformed(oracle.semantics, before, after, options) {
  for (auto [position, global] : llvm::enumerate(globals))
    if (!global.isConstant)
      variables[global.op] = variables[transformed.counterpartOf(global.op)] =
          position;
  hasUnorderedCalls = before != after && findOp(before, [&](Operation *op) {
                        return isUnorderedCall(op, oracle.facts);
                      });
}

ModulePair::~ModulePair() = default;

std::vector<PublicGlobal> ModulePair::variablesOf(FunctionOpInterface function,
                                                  FunctionOpInterface actual) {
  if (variables.empty())
    return {};
  std::set<size_t> positions;
  for (auto [side, root] :
       {std::pair(&original, function), {&transformed, actual}})
    for (Operation *symbol : side->graph.reachedFrom(root))
      if (auto variable = variables.find(symbol); variable != variables.end())
        positions.insert(variable->second);
  std::vector<PublicGlobal> reached;
  reached.reserve(positions.size());
  for (size_t position : positions)
    reached.push_back(globals[position]);
  return reached;
}

/// Whether `module` holds containers that a function may have moved into.
static bool hasForeignContainer(ModuleOp module) {
  return llvm::any_of(*module.getBody(), [](Operation &op) {
    return op.getNumRegions() > 0 && !isa<FunctionOpInterface, ModuleOp>(op) &&
           !isGlobal(&op);
  });
}

std::variant<Entry, Outcome>
ModulePair::entryFor(FunctionOpInterface function) {
  Operation *found = transformed.counterpartOf(function);
  auto actual = dyn_cast_if_present<FunctionOpInterface>(found);
  if (!actual && (found || hasForeignContainer(after)))
    return Outcome::inconclusive(
        {Reason::NoBridge}, "unsupported: what the entry point has become");
  if (!actual || actual.isExternal()) {
    Outcome gone = Outcome::finding(Kind::WrongResult, {Reason::Differs},
                                    "a public function is gone");
    gone.entry = function.getName();
    gone.expected = "@" + gone.entry;
    gone.actual = actual ? "only a declaration" : "nothing";
    return gone;
  }
  std::string problem;
  Entry entry{function, original.bridgeTo(function, function, problem),
              transformed.bridgeTo(function, actual, problem)};
  if (!entry.from || !entry.to)
    return Outcome::inconclusive({Reason::NoBridge}, problem);
  entry.globals = variablesOf(function, actual);
  entry.ordersCalls =
      !hasUnorderedCalls || !reaches(function, [&](Operation *op) {
        return isUnorderedCall(op, oracle.facts);
      });
  return entry;
}

bool ModulePair::hasChanged(FunctionOpInterface function) {
  Operation *actual = transformed.counterpartOf(function);
  return !actual || original.graph.fingerprintFrom(function) !=
                        transformed.graph.fingerprintFrom(actual);
}

bool ModulePair::reaches(FunctionOpInterface function,
                         function_ref<bool(Operation *)> test) {
  return llvm::any_of(original.graph.reachedFrom(function),
                      [&](Operation *symbol) { return findOp(symbol, test); });
}

bool ModulePair::leaksCount() const {
  if (options.leaks != RefinementOptions::Leaks::Auto)
    return options.leaks == RefinementOptions::Leaks::On;
  return owesDeallocation(before, after, oracle.facts);
}

const Landmarks &ModulePair::landmarks() {
  if (!moduleLandmarks)
    moduleLandmarks.emplace(before, oracle.facts);
  return *moduleLandmarks;
}

ModulePair *ModulePair::widened() {
  if (!wide) {
    wide = std::make_unique<Widened>();
    wide->before = widenFloats(before);
    wide->after = widenFloats(after);
    wide->options = options;
    // A subject may fairly round a constant in the narrow type, which moves it
    // by up to this much in bf16.
    constexpr double narrowRounding = 1.0 / 256;
    wide->options.floats = {FloatOptions::Mode::Rounding,
                            std::max(options.floats.rtol, narrowRounding),
                            options.floats.atol};
    if (wide->before && wide->after)
      wide->pair.emplace(oracle, *wide->before, *wide->after, wide->options);
  }
  return wide->pair ? &*wide->pair : nullptr;
}

} // namespace assay
