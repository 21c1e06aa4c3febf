#include "assay/Reduce/Shrink.h"

#include "assay/Reduce/Edits.h"
#include "assay/Support/Crashes.h"
#include "assay/Support/Source.h"
#include "assay/Support/Validity.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

/// The coarse edits come first. The fine ones wait until those have run dry.
static constexpr Edit edits[] = {
    hoistModule,        eraseSymbol,       eraseRun,        shrinkAllSizes,
    callDirectly,       dropParameter,     takeBranch,      eraseUnreachable,
    dropRegionResult,   hoistRegion,       eraseOp,         inlineCall,
    returnOperand,      dropBlockArgument, replaceOperand,  dropIndexedOperand,
    liftToArgument,     shrinkSize,        lowerRank,       simplifyElementType,
    simplifyContainers, simplifyAttribute, shrinkAttribute, shortenLoop};
static constexpr size_t coarseEdits = 11;

namespace {
class Shrinker {
public:
  Shrinker(OwningOpRef<ModuleOp> &best,
           function_ref<Tried(const std::string &)> predicate,
           function_ref<bool()> isOutOfTime,
           function_ref<void(ArrayRef<std::string>)> foresee = {})
      : best(best), predicate(predicate), isOutOfTime(isOutOfTime),
        foresee(foresee), bestSize(sizeOf(*best)), bestText(printIR(*best)) {}

  /// Tries each of some edits at every op. Whether anything came of it.
  bool sweepWith(size_t firstEdit, size_t endEdit);
  /// Tries to erase halves of the module, then quarters, and so on. Each
  /// attempt costs as much as the module is large, so the first must gain the
  /// most.
  void bisect();

  bool hasGivenUp = false;

private:
  struct Size {
    auto operator<=>(const Size &) const = default;

    uint64_t ops = 0, edges = 0, bulk = 0;
  };
  /// A variant of an edit, at the op before `end` in post-order.
  struct Position {
    size_t edit, end;
    unsigned variant = 0;
  };

  static Size sizeOf(ModuleOp module);
  /// Goes on with one edit, towards the first op.
  bool sweepFrom(Position at);
  void lookAhead(Position from);
  Operation *scratchOp(size_t index);
  bool accept();
  bool goesOn();
  /// The longest run of at most `length` ops, nested ones included, that ends
  /// before the op at `end`. Sets `total` to that number.
  SmallVector<Operation *> runBefore(size_t end, uint64_t length,
                                     uint64_t &total);
  void eraseRunsOf(uint64_t length);

  OwningOpRef<ModuleOp> &best;
  function_ref<Tried(const std::string &)> predicate;
  function_ref<bool()> isOutOfTime;
  function_ref<void(ArrayRef<std::string>)> foresee;
  /// How many candidates are foreseen and yet to be tried, and how many have
  /// been rejected in a row.
  size_t foreseen = 0, rejected = 0;
  Size bestSize;
  std::string bestText;
  /// A copy of `best` for the next edit, and its ops in post-order.
  OwningOpRef<ModuleOp> scratch;
  std::vector<Operation *> ops;
  llvm::DenseSet<uint64_t> seen;
};
} // namespace

Shrinker::Size Shrinker::sizeOf(ModuleOp module) {
  Size size{.bulk = bulkOf(module)};
  module.walk([&](Operation *op) {
    ++size.ops;
    size.edges += op->getNumOperands() + op->getNumResults();
    for (Region &region : op->getRegions())
      for (Block &block : region)
        size.edges += 1 + block.getNumArguments();
  });
  return size;
}

Operation *Shrinker::scratchOp(size_t index) {
  if (!scratch) {
    scratch = best->clone();
    ops.clear();
    scratch->getBody()->walk([&](Operation *op) { ops.push_back(op); });
  }
  return index < ops.size() ? ops[index] : nullptr;
}

/// An edit may take away what a verifier takes for granted.
static bool isValid(ModuleOp module) {
  GrowthLimit limit;
  bool verifies = false;
  survives([&] { verifies = succeeded(verifyWithScopes(module)); });
  return verifies;
}

bool Shrinker::accept() {
  Size size = sizeOf(*scratch);
  std::string text;
  if (size <= bestSize && isValid(*scratch))
    survives([&] { text = printIR(*scratch); });
  if (text.empty())
    return false;
  if ((size == bestSize &&
       std::pair(text.size(), text) >= std::pair(bestText.size(), bestText)) ||
      !seen.insert(llvm::xxh3_64bits(text) >> 1).second)
    return false;
  Tried tried = predicate(text);
  hasGivenUp = tried == Tried::GiveUp;
  if (tried != Tried::StillFails) {
    foreseen -= foreseen > 0;
    ++rejected;
    return false;
  }
  foreseen = rejected = 0;
  best = std::move(scratch);
  bestSize = size;
  bestText = std::move(text);
  return true;
}

bool Shrinker::goesOn() {
  hasGivenUp = hasGivenUp || (isOutOfTime && isOutOfTime());
  return !hasGivenUp;
}

SmallVector<Operation *> Shrinker::runBefore(size_t end, uint64_t length,
                                             uint64_t &total) {
  SmallVector<Operation *> run;
  total = 0;
  for (Operation *op = scratchOp(end - 1); op && isErasable(op);
       op = op->getPrevNode()) {
    uint64_t size = 1 + countOps(op);
    if (total + size > length)
      break;
    total += size;
    run.push_back(op);
  }
  return run;
}

void Shrinker::eraseRunsOf(uint64_t length) {
  // The ops before `end`, in post-order, have yet to be tried.
  for (size_t end = bestSize.ops - 1; end > 0 && goesOn();) {
    uint64_t total = 0, before = bestSize.ops;
    for (bool bridgesIndices : {false, true}) {
      SmallVector<Operation *> run = runBefore(end, length, total);
      if (total < length / 2)
        break;
      bool areSymbols = isa<ModuleOp>(run[0]->getParentOp());
      Edited edited =
          areSymbols ? eraseSymbols(run) : eraseAll(run, bridgesIndices);
      bool isAccepted = edited == Edited::Yes && accept();
      scratch = nullptr;
      if (isAccepted || areSymbols)
        break;
    }
    // Whatever else died came before the run.
    end -= std::min<uint64_t>(
        end, std::max<uint64_t>({total, before - bestSize.ops, 1}));
  }
}

void Shrinker::bisect() {
  constexpr uint64_t shortestRun = 16;
  for (uint64_t length = bestSize.ops / 2; length >= shortestRun;
       length = std::min(length, bestSize.ops) / 2)
    eraseRunsOf(length);
}

void Shrinker::lookAhead(Position from) {
  size_t wanted = std::clamp<size_t>(2 * rejected, 12, 64);
  std::vector<std::string> coming;
  auto note = [&](const std::string &text) {
    coming.push_back(text);
    return coming.size() < wanted ? Tried::Rejected : Tried::GiveUp;
  };
  Shrinker rehearsal(best, note, isOutOfTime);
  rehearsal.seen = seen;
  rehearsal.sweepFrom(from);
  // Whether the fine edits follow the coarse ones is not known yet.
  rehearsal.sweepWith(from.edit + 1,
                      from.edit < coarseEdits ? coarseEdits : std::size(edits));
  foresee(coming);
  foreseen = std::max<size_t>(coming.size(), 1);
}

bool Shrinker::sweepFrom(Position at) {
  bool hasShrunk = false;
  while (at.end > 0 && goesOn()) {
    if (foresee && foreseen == 0)
      lookAhead(at);
    Operation *op = scratchOp(at.end - 1);
    Edited edited = op ? edits[at.edit](op, at.variant) : Edited::Exhausted;
    if (edited == Edited::Exhausted) {
      at = {at.edit, at.end - 1};
      continue;
    }
    uint64_t opsBefore = bestSize.ops;
    bool isAccepted = edited == Edited::Yes && accept();
    scratch = nullptr;
    hasShrunk |= isAccepted;
    at.variant += !isAccepted;
    // What was erased came before this op, or was this op.
    if (uint64_t erased = opsBefore - bestSize.ops)
      at = {at.edit, at.end - std::min<size_t>(at.end, erased)};
  }
  return hasShrunk;
}

bool Shrinker::sweepWith(size_t firstEdit, size_t endEdit) {
  bool hasShrunk = false;
  foreseen = 0;
  for (size_t edit = firstEdit; edit < endEdit; ++edit)
    hasShrunk |= sweepFrom({edit, bestSize.ops});
  return hasShrunk;
}

void shrinkModule(OwningOpRef<ModuleOp> &module,
                  function_ref<Tried(const std::string &)> predicate,
                  function_ref<bool()> isOutOfTime,
                  function_ref<void(ArrayRef<std::string>)> foresee) {
  MLIRContext *context = module->getContext();
  for (const char *needed : {"arith", "cf", "memref"})
    context->getOrLoadDialect(needed);
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  Shrinker shrinker(module, predicate, isOutOfTime, foresee);
  shrinker.bisect();
  while (!shrinker.hasGivenUp &&
         (shrinker.sweepWith(0, coarseEdits) ||
          shrinker.sweepWith(coarseEdits, std::size(edits))))
    ;
}

void shrinkChoices(std::string &choices,
                   function_ref<Tried(const std::string &)> predicate) {
  auto attempt = [&](std::string candidate) {
    Tried tried = candidate == choices ? Tried::Rejected : predicate(candidate);
    if (tried == Tried::StillFails)
      choices = std::move(candidate);
    return tried;
  };
  // Past the end every choice is the simplest, so cutting the end zeroes it.
  for (size_t span = choices.size() / 2; span >= 8; span /= 2) {
    Tried tried = Tried::StillFails;
    while (tried == Tried::StillFails && choices.size() > span)
      tried = attempt(choices.substr(0, choices.size() - span));
    if (tried == Tried::GiveUp)
      return;
  }
  for (size_t span = choices.size() / 2; span > 0; span /= 2)
    for (size_t start = 0; start + span <= choices.size(); start += span) {
      Tried tried =
          attempt(std::string(choices).replace(start, span, span, '\0'));
      if (tried == Tried::Rejected)
        tried = attempt(std::string(choices).erase(start, span));
      if (tried == Tried::GiveUp)
        return;
    }
}

} // namespace assay
