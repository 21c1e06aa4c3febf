// Chooses the shapes to prove at, and says what the attempts add up to.

#include "assay/Prove/Prove.h"

#include "assay/Check/Inputs.h"
#include "assay/Interpreter/VectorScale.h"
#include "assay/Prove/Attempt.h"
#include "assay/Support/Walk.h"
#include "assay/Terms/TermTable.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

namespace {
class EntryProof {
public:
  EntryProof(ModulePair &pair, const Entry &entry, const TermTable &table)
      : pair(pair), entry(entry), table(table),
        units(uint64_t(1000) * pair.options.proofEffort) {}

  Outcome strengthen(Outcome sampled);

private:
  /// Why the signature alone rules a proof out; empty if it does not.
  StringRef findObstacle() const;
  std::optional<Data> drawModel(int64_t size);
  /// Gives the ranges of the arguments, as `searchPaths` does.
  std::optional<std::string> cover(Attempt &attempt);
  /// The same without poison, and keeps what is learned on the way.
  std::optional<std::string> coverShapesOf(const Data &model, uint64_t share);
  bool coverStaticShapes();
  bool coverDynamicShapes();
  void addContextBounds();
  bool holdsForPoison();
  bool eitherReaches(function_ref<bool(Operation *)> test);

  ModulePair &pair;
  const Entry &entry;
  const TermTable &table;
  uint64_t units;

  std::optional<Outcome> verdict;
  std::string obstacle;
  std::vector<std::string> bounds;
  bool hasAgreed = false, sawAddress = false;
};
} // namespace

static bool hasDynamicShape(const Passage &passage) {
  auto shaped = dyn_cast<ShapedType>(passage.original);
  return shaped && !shaped.hasStaticShape();
}

StringRef EntryProof::findObstacle() const {
  if (llvm::any_of(entry.to->arguments, std::mem_fn(&Passage::isMerged)))
    return "arguments have been merged";
  auto isCompared = [](const Passage &passage) {
    return isObservable(passage.original);
  };
  if (!llvm::all_of(entry.from->results, isCompared))
    return "a result is a pointer, a struct or the like";
  if (!llvm::all_of(entry.from->arguments, isCompared))
    return "an argument holds no numbers";
  return "";
}

std::optional<Data> EntryProof::drawModel(int64_t size) {
  // A scalar takes about this many units to be given a term, and to be stored.
  constexpr uint64_t costOfScalar = 100;
  Machine machine(pair.original.program,
                  {units / costOfScalar, pair.options.memoryBytes});
  Data model;
  for (auto [i, passage] : llvm::enumerate(entry.from->arguments)) {
    auto leaf = drawLeaf(machine, passage.original, {InputPlan::Indices, size},
                         pair.options.seed, i);
    if (!leaf) {
      obstacle = "the inputs are too large";
      return std::nullopt;
    }
    model.push_back(std::move(*leaf));
  }
  return model;
}

std::optional<std::string> EntryProof::cover(Attempt &attempt) {
  if (enumerateInputs(attempt))
    return "";
  if (attempt.verdict)
    return std::nullopt;
  return searchPaths(attempt, table);
}

std::optional<std::string> EntryProof::coverShapesOf(const Data &model,
                                                     uint64_t share) {
  Attempt attempt(pair, entry, model, share);
  attempt.hasAgreed = hasAgreed;
  std::optional<std::string> ranges = cover(attempt);
  verdict = std::move(attempt.verdict);
  hasAgreed = attempt.hasAgreed;
  sawAddress |= attempt.sawAddress;
  if (ranges && attempt.wasDefined)
    return ranges;
  obstacle = ranges ? "the original is undefined on all that was tried"
                    : attempt.obstacle;
  return std::nullopt;
}

bool EntryProof::coverStaticShapes() {
  std::optional<Data> model = drawModel(2);
  std::optional<std::string> ranges =
      model ? coverShapesOf(*model, units) : std::nullopt;
  if (ranges && !ranges->empty())
    bounds.push_back(*ranges);
  return ranges.has_value();
}

bool EntryProof::coverDynamicShapes() {
  // 0 is last, as it is worth nothing by itself.
  static constexpr int64_t sizes[] = {1, 3, 5, 0};
  std::vector<std::string> shown;
  for (int64_t size : sizes) {
    if (verdict || (size == 0 && shown.empty()))
      break;
    std::optional<Data> model = drawModel(size);
    std::optional<std::string> ranges =
        model ? coverShapesOf(*model, units / std::size(sizes)) : std::nullopt;
    if (!ranges)
      continue;
    std::string text = "shapes";
    for (auto [passage, leaf] : llvm::zip(entry.from->arguments, *model))
      if (hasDynamicShape(passage))
        text += " " + formatIndices(leaf.aggregate().shape);
    shown.push_back(ranges->empty() ? text : text + " with " + *ranges);
  }
  bounds.push_back(llvm::join(shown, ", or "));
  return !shown.empty();
}

bool EntryProof::eitherReaches(function_ref<bool(Operation *)> test) {
  return pair.reaches(entry.function, test) ||
         llvm::any_of(pair.transformed.graph.reachedFrom(entry.to->function),
                      [&](Operation *symbol) { return findOp(symbol, test); });
}

/// Adds what callers may vary besides the values of arguments.
void EntryProof::addContextBounds() {
  auto isBuffer = [](const Passage &passage) {
    return static_cast<bool>(passage.buffer);
  };
  auto readsAddress = [&](Operation *op) {
    return table.roleOf(op) == TermRole::ReadsAddress;
  };
  auto isData = [](Operation *op) {
    return isa<SymbolOpInterface>(op) && !isa<FunctionOpInterface>(op);
  };
  bool placesBuffers = llvm::any_of(
      llvm::concat<const Passage>(entry.from->arguments, entry.to->arguments),
      isBuffer);
  if (placesBuffers || sawAddress || eitherReaches(readsAddress))
    bounds.emplace_back("one placement of buffers, without overlap");
  if (eitherReaches(isData))
    bounds.emplace_back("globals as they are at first");
  if (dependsOnVectorScale(pair.before) || dependsOnVectorScale(pair.after))
    bounds.emplace_back("a vscale of 1");
}

/// No check passes poison to a function, so a difference here is no finding.
bool EntryProof::holdsForPoison() {
  Attempt attempt(pair, entry, *drawModel(2), units);
  attempt.allowsPoison = attempt.hasAgreed = true;
  return cover(attempt) == "";
}

Outcome EntryProof::strengthen(Outcome sampled) {
  hasAgreed = sampled.verdict == Verdict::Pass;
  obstacle = findObstacle();
  bool isDynamic = llvm::any_of(entry.from->arguments, hasDynamicShape);
  bool isShown = obstacle.empty() &&
                 (isDynamic ? coverDynamicShapes() : coverStaticShapes());
  if (verdict)
    return *verdict;
  if (!hasAgreed)
    return sampled;
  if (!isShown)
    return {.verdict = Verdict::Pass,
            .evidence = sampled.evidence,
            .evidenceNote = obstacle};
  addContextBounds();
  if (bounds.empty() && !holdsForPoison())
    bounds.emplace_back("arguments that are not poison");
  return {.verdict = Verdict::Pass,
          .evidence = bounds.empty() ? Evidence::Proved : Evidence::Bounded,
          .evidenceNote = llvm::join(bounds, "; ")};
}

/// Whether `function` is the same program in both modules.
static bool isUnchanged(ModulePair &pair, FunctionOpInterface function) {
  return pair.before == pair.after ||
         (!pair.hasChanged(function) && pair.options.remaps.empty() &&
          function->getParentOp() == pair.before &&
          pair.before->getAttrDictionary() == pair.after->getAttrDictionary());
}

Prover proverWith(const TermTable &table) {
  return [&table](ModulePair &pair, FunctionOpInterface function,
                  Outcome sampled) {
    bool passes = sampled.verdict == Verdict::Pass;
    if (isUnchanged(pair, function)) {
      sampled.evidence = passes ? Evidence::Proved : sampled.evidence;
      return sampled;
    }
    bool lacksInputs = sampled.why.code == Reason::OriginalUndefined ||
                       sampled.why.code == Reason::NoEvidence;
    if (!passes && !lacksInputs)
      return sampled;
    return EntryProof(pair, std::get<Entry>(pair.entryFor(function)), table)
        .strengthen(std::move(sampled));
  };
}

} // namespace assay
