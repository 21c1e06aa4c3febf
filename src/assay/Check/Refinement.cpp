// The verdict on a module, from those on its parts.

#include "assay/Check/Compare.h"
#include "assay/Check/EntryCheck.h"
#include "assay/Check/ModelOptions.h"
#include "assay/Check/Trial.h"
#include "assay/Check/VectorScales.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

/// Compares what the public globals that have changed start with, constants
/// too.
static std::optional<Outcome> checkGlobals(ModulePair &pair) {
  std::vector<PublicGlobal> changed;
  llvm::copy_if(pair.globals, std::back_inserter(changed),
                [&](const PublicGlobal &global) {
                  Operation *actual = pair.transformed.counterpartOf(global.op);
                  return !actual ||
                         pair.original.graph.fingerprintFrom(global.op) !=
                             pair.transformed.graph.fingerprintFrom(actual);
                });
  if (changed.empty())
    return std::nullopt;
  RunSetup setup{.fuel = pair.options.fuel, .globals = changed};
  Observation expected = pair.original.observeGlobals(setup);
  if (expected.fault)
    return Outcome::inconclusive(reasonOf(*expected.fault),
                                 expected.fault->message);
  setup.reference = &expected;
  Observation actual = pair.transformed.observeGlobals(setup);
  if (actual.fault)
    return describeFault(*actual.fault, expected);
  Outputs wanted(expected), got(actual);
  Comparison comparison(wanted, got, pair.options.floats);
  if (comparison.wrong.empty())
    return std::nullopt;
  return describeDifference(wanted, got, comparison.wrong);
}

/// Whether `op` is a private symbol, or a container of nothing else.
static bool isHidden(Operation &op) {
  if (auto symbol = dyn_cast<SymbolOpInterface>(op);
      symbol && symbol.isPrivate())
    return true;
  return op.hasTrait<OpTrait::SymbolTable>() &&
         llvm::all_of(op.getRegion(0).getOps(), isHidden);
}

/// Code outside of any function, and public containers such as a `gpu.module`.
static bool isCodeThatNothingRuns(Operation *op, const Facts &facts) {
  if (isa<FunctionOpInterface>(op) || isGlobal(op) ||
      facts.hasRole(op, OpRole::Script))
    return false;
  if (isHidden(*op))
    return false;
  return op->getNumRegions() + op->getNumOperands() > 0;
}

static std::optional<Outcome> findUnrunChange(ModulePair &pair) {
  auto isUnrun = [&](Operation *op) {
    return isCodeThatNothingRuns(op, pair.oracle.facts);
  };
  SmallVector<Operation *> old;
  forEachTopLevelOp(pair.before, [&](Operation *op) {
    if (isUnrun(op))
      old.push_back(op);
  });
  if (old.empty())
    return std::nullopt;
  llvm::DenseSet<uint64_t> kept;
  forEachTopLevelOp(pair.after, [&](Operation *op) {
    if (isUnrun(op))
      kept.insert(fingerprint(op));
  });
  for (Operation *op : old)
    if (std::string name = op->getName().getStringRef().str();
        !kept.contains(fingerprint(op)))
      return Outcome::inconclusive({Reason::Unsupported, name},
                                   "unsupported: a changed " + name +
                                       " outside of any function");
  return std::nullopt;
}

namespace {
/// Adds up the verdicts on the parts of a module. No number of passes outvotes
/// one part that has changed and was not compared.
class ModuleVerdict {
public:
  void add(Outcome outcome, bool hasChanged) {
    if (outcome.isFinding())
      keepFirst(finding, outcome);
    else if (outcome.verdict == Verdict::Pass)
      keepWeaker(outcome);
    else
      keepFirst(hasChanged ? unchecked : unchanged, outcome);
  }

  Outcome get() const {
    if (finding || unchecked)
      return finding ? *finding : *unchecked;
    if (weakest)
      return *weakest;
    return unchanged.value_or(Outcome::inconclusive(
        {Reason::NoEntryPoint}, "no public function with a body"));
  }

private:
  static void keepFirst(std::optional<Outcome> &first, Outcome &outcome) {
    if (!first)
      first = std::move(outcome);
  }

  void keepWeaker(const Outcome &pass) {
    if (!weakest || pass.evidence < weakest->evidence)
      weakest = {.verdict = Verdict::Pass,
                 .evidence = pass.evidence,
                 .evidenceNote = pass.evidenceNote};
  }

  std::optional<Outcome> finding, unchecked, unchanged, weakest;
};
} // namespace

Outcome Oracle::compare(ModuleOp before, ModuleOp after,
                        const CheckOptions &options) const {
  ModulePair pair(*this, before, after, options);
  VectorScales scales(pair);
  const ModelOptions &model = modelOf(options);
  ModuleVerdict verdict;
  std::vector<FunctionOutcome> functions;
  for (FunctionOpInterface function : findEntryPoints(before, facts)) {
    std::string path = pathOf(function, before);
    if (!model.selects(function, path))
      continue;
    Outcome outcome = model.checkEntry
                          ? model.checkEntry(pair, function)
                          : scales.check(function, checkEntry(pair, function));
    if (prover && options.proofEffort > 0 && !model.checkEntry)
      outcome = prover(pair, function, std::move(outcome));
    functions.push_back({path, outcome.verdict, outcome.reason,
                         outcome.evidence, outcome.evidenceNote});
    if (outcome.isFinding())
      outcome.reason = "@" + llvm::join(llvm::split(path, "::"), "::@") + ": " +
                       outcome.reason;
    bool isUnchecked = outcome.verdict == Verdict::Inconclusive &&
                       before != after && pair.hasChanged(function);
    verdict.add(std::move(outcome), isUnchecked);
  }
  if (before != after && model.entry.empty())
    for (auto check : {checkGlobals, findUnrunChange})
      if (std::optional<Outcome> outcome = check(pair))
        verdict.add(std::move(*outcome), /*hasChanged=*/true);
  Outcome outcome = verdict.get();
  outcome.compared = outcome.verdict != Verdict::Inconclusive;
  outcome.functions = std::move(functions);
  return outcome;
}

} // namespace assay
