#include "assay/Targets/Abi.h"
#include "assay/Targets/Counts.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Invariants.h"
#include "assay/Targets/SignatureMaps.h"
#include "assay/Targets/Survival.h"
#include "assay/Targets/Targets.h"

using namespace mlir;

namespace assay {
using namespace maps;

static constexpr StringLiteral dedupName = "assay-dedup-args";

/// Whether the options of a dedup let it change `function`.
static bool mayChange(const PassText &pass, const std::optional<Request> &named,
                      StringRef path, FunctionOpInterface function) {
  return (!named || named->path == path) &&
         (!isExported(function) || isSet(pass, "public", false));
}

/// Attributes are an excuse only if a remark says so.
static Problem findLeftOver(Positions positions, bool dropsUnused,
                            bool hasRemarks) {
  if (!hasRemarks)
    positions.attrs.clear();
  for (unsigned i = 0; i < positions.types.size(); ++i) {
    if (dropsUnused && positions.isUnused(i))
      return std::to_string(i) + " is unused";
    for (unsigned j = 0; j < i; ++j)
      if (positions.arePlainlyEqual(j, i))
        return std::to_string(i) + " always equals " + std::to_string(j);
  }
  return std::nullopt;
}

static Problem checkNothingIsLeft(const Transformation &done) {
  PassText pass = passOf(done);
  std::optional<Request> named = Request::read(pass, done.before);
  bool unused = isSet(pass, "unused", false);
  auto plain = findPlainFunctions(done.after);
  for (auto &[path, function] : functionsOf(done.after)) {
    if (!plain.contains(function) || !mayChange(pass, named, path, function) ||
        hasTiedSignature(function, plain[function]))
      continue;
    ArrayRef<Operation *> calls = plain[function];
    bool hasRemarks = StringRef(done.run.remarks)
                          .contains(("@" + function.getName() + " ").str());
    if (auto left = findLeftOver(Positions::ofArguments(function, calls),
                                 unused, hasRemarks))
      return "in @" + path + ", argument " + *left;
    Positions results = Positions::ofResults(function, calls);
    if (auto left = findLeftOver(
            results, unused && !calls.empty() && !results.senders.empty(),
            hasRemarks))
      return "in @" + path + ", result " + *left;
  }
  return std::nullopt;
}

namespace {
/// All that an argument or a result keeps through a dedup.
struct Slot {
  Type type;
  /// Without those that name a result, which may have moved.
  SmallVector<NamedAttribute, 1> attrs;
  LocationAttr location;
  bool operator==(const Slot &) const = default;
};
} // namespace

static SmallVector<Slot> slotsOf(ArrayRef<Type> types, ArrayAttr attrs,
                                 ValueRange values = {}) {
  SmallVector<Slot> slots;
  for (auto [i, type] : llvm::enumerate(types))
    slots.push_back({type, llvm::filter_to_vector<1>(
                               attrsAt(attrs, i), std::not_fn(namesResult))});
  for (auto [slot, value] : llvm::zip(slots, values))
    slot.location = value.getLoc();
  return slots;
}

static bool isSubsequence(ArrayRef<Slot> part, ArrayRef<Slot> whole) {
  for (const Slot &slot : whole)
    if (!part.empty() && part.front() == slot)
      part = part.drop_front();
  return part.empty();
}

static size_t countExclusive(FunctionOpInterface function) {
  return llvm::count_if(llvm::seq(function.getNumArguments()),
                        [&](unsigned i) { return isExclusive(function, i); });
}

/// Whether `function` has an array of attributes with nothing in it.
static bool hasBlankAttrs(FunctionOpInterface function) {
  auto isBlank = [](ArrayAttr attrs) {
    return attrs &&
           llvm::all_of(attrs.getAsRange<DictionaryAttr>(),
                        [](DictionaryAttr one) { return one.empty(); });
  };
  return isBlank(function.getArgAttrsAttr()) ||
         isBlank(function.getResAttrsAttr());
}

static Problem checkSurvivors(const Transformation &done) {
  if (!done.changed)
    return std::nullopt;
  PassText pass = passOf(done);
  std::optional<Request> named = Request::read(pass, done.before);
  OwningOpRef<ModuleOp> before = withDistinctLocations(done.before);
  OwningOpRef<ModuleOp> merged = runOnCopy(*before, done.pipeline);
  Functions after = merged ? functionsOf(*merged) : Functions();
  auto arguments = [](FunctionOpInterface function) {
    return slotsOf(function.getArgumentTypes(), function.getArgAttrsAttr(),
                   function.getArguments());
  };
  auto results = [](FunctionOpInterface function) {
    return slotsOf(function.getResultTypes(), function.getResAttrsAttr());
  };
  for (auto &[path, old] : functionsOf(*before)) {
    FunctionOpInterface now = after.lookup(path);
    if (!now)
      return "@" + path + " has vanished";
    if (!mayChange(pass, named, path, old) &&
        now.getFunctionType() != old.getFunctionType())
      return "@" + path + " has changed, and nobody asked for that";
    if (!isSubsequence(arguments(now), arguments(old)) ||
        !isSubsequence(results(now), results(old)))
      return "a position of @" + path + " has lost its attributes or location";
    if (hasBlankAttrs(now) && !hasBlankAttrs(old))
      return "@" + path + " is left with an array of no attributes";
    if (!isSet(pass, "unused", false) &&
        countExclusive(now) != countExclusive(old))
      return "arguments of @" + path + " that must stay apart are merged";
  }
  return std::nullopt;
}

static std::string chooseDedup(ModuleOp module, Choices &choices) {
  PassText pass(dedupName);
  if (choices.chance(75))
    pass.options.emplace_back("unused=true");
  if (choices.chance(5))
    pass.options.emplace_back("public=true");
  std::vector<std::string> paths;
  for (auto &[path, function] : functionsOf(module))
    if (!function.isPublic() && !function.isExternal())
      paths.push_back(path);
  if (choices.chance(10) && !paths.empty())
    pass.options.push_back("function=" + choices.among(paths) +
                           (choices.chance(10) ? "::absent" : ""));
  return pass.str();
}

static std::string choosePipeline(ModuleOp module, Choices &choices) {
  // Dedup finds little to do where no function is called.
  bool isAlone = llvm::all_of(findPlainFunctions(module), [](auto &entry) {
    return entry.second.empty() ||
           cast<FunctionOpInterface>(entry.first).isPublic();
  });
  if (choices.chance(isAlone ? 90 : 40))
    if (std::optional<Request> request = drawRequest(module, choices))
      return request->pipeline();
  return chooseDedup(module, choices);
}

/// What `public=true` plainly does to a function that nothing calls. A dedup
/// does at least this, so if it does more, no bridge fits.
static Remap predictDedup(FunctionOpInterface function, bool dropsUnused) {
  Remap remap;
  int64_t kept = 0;
  for (BlockArgument argument : function.getArguments())
    remap.arguments.push_back(dropsUnused && argument.use_empty() ? dropped
                                                                  : kept++);
  Positions results = Positions::ofResults(function, {});
  for (unsigned i = 0; i < results.types.size(); ++i) {
    unsigned twin = 0;
    while (twin < i && !results.arePlainlyEqual(twin, i))
      ++twin;
    remap.results.push_back(twin < i ? remap.results[twin]
                                     : sizeAfter(remap.results));
  }
  return remap;
}

static std::map<std::string, Remap> getDedupRemaps(const PassText &pass,
                                                   ModuleOp module) {
  std::map<std::string, Remap> remaps;
  if (!isSet(pass, "public", false))
    return remaps;
  std::optional<Request> named = Request::read(pass, module);
  auto plain = findPlainFunctions(module);
  for (auto &[path, function] : functionsOf(module))
    if (plain.contains(function) && plain[function].empty() &&
        !hasTiedSignature(function, {}) &&
        mayChange(pass, named, path, function))
      remaps[path] = predictDedup(function, isSet(pass, "unused", false));
  return remaps;
}

static std::map<std::string, Remap> getRemaps(const PassText &pass,
                                              ModuleOp module) {
  if (pass.name == dedupName)
    return getDedupRemaps(pass, module);
  std::optional<Request> request = Request::read(pass, module);
  if (!request)
    return {};
  return {{request->path, {request->arguments, request->results}}};
}

Target signatureTarget() {
  using enum Feature;
  Target target{"signature", {dedupName.str(), remapName.str()}};
  target.profile.set({Calls, RepeatedValues, DeadArguments}, 100)
      .set({Recursion, SeveralExits, Branches, SignatureAttributes}, 40)
      .set({AddressTaken}, 15);
  target.choosePipeline = choosePipeline;
  using namespace decoration;
  decorateWith(target, {{mutateFreely, 12},
                        {addForeignSignature, 30},
                        {addTailRelay, 8},
                        {addProperties, 25},
                        {addPassingAttributes, 20},
                        {addPositionalAttributes, 25},
                        {addOddFunctions, 30},
                        {addOddPositions, 30},
                        {addTags, 30},
                        {addOpaqueOps, 25},
                        {addDebugScopes, 8}});
  target.remaps = getRemaps;
  target.invariants = {
      refusalKeepsIR(),
      locationsSurvive(),
      staysValidForLLVM(),
      attributesSurvive(),
      mentionedFunctionsStay(),
      callsKeepStep(),
      namedResultsFollow(),
      pinnedSignaturesStay(),
      onlyFor(dedupName, dedupCountsAgree()),
      onlyFor(dedupName, secondRunChangesNothing()),
      onlyFor(dedupName, {"nothing-mergeable-is-left", checkNothingIsLeft}),
      onlyFor(dedupName, {"survivors-are-intact", checkSurvivors})};
  llvm::append_range(target.invariants, remapInvariants());
  return target;
}

} // namespace assay
