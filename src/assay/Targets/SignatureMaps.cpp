#include "assay/Targets/SignatureMaps.h"

#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace mlir;

namespace assay::maps {

static Map identity(size_t size) {
  Map map(size);
  std::iota(map.begin(), map.end(), 0);
  return map;
}

/// How many positions are left.
static int64_t sizeAfter(const Map &map) {
  return map.empty() ? 0 : *llvm::max_element(map) + 1;
}

static bool readMap(StringRef text, size_t size, Map &map) {
  if (text.empty()) {
    map = identity(size);
    return true;
  }
  return llvm::none_of(llvm::split(text, ','), [&](StringRef entry) {
    return entry.trim().getAsInteger(0, map.emplace_back());
  });
}

std::optional<Request> Request::read(const PassText &pass, ModuleOp module) {
  Request request;
  std::string name = pass.option("function").value_or("");
  request.path = llvm::join(
      llvm::map_range(llvm::split(name, "::"),
                      [](StringRef part) { return part.ltrim('@'); }),
      "::");
  request.function = functionsOf(module).lookup(request.path);
  if (!request.function ||
      !readMap(pass.option("args").value_or(""),
               request.function.getNumArguments(), request.arguments) ||
      !readMap(pass.option("results").value_or(""),
               request.function.getNumResults(), request.results))
    return std::nullopt;
  return request;
}

std::string Request::pipeline() const {
  PassText pass(remapName);
  bool needsQuotes = path.find_first_of(" ,(){}") != std::string::npos;
  pass.options.push_back(needsQuotes ? "function=\"" + path + "\""
                                     : "function=" + path);
  for (auto [key, map] :
       {std::pair("args=", &arguments), std::pair("results=", &results)})
    if (!map->empty())
      pass.options.push_back(
          key + llvm::join(llvm::map_range(*map, llvm::itostr), ","));
  return pass.str();
}

Positions Positions::ofArguments(FunctionOpInterface function,
                                 ArrayRef<Operation *> calls) {
  Positions all{function.getArgumentTypes(),
                llvm::to_vector(calls),
                {function.getArguments()},
                {function.getArgAttrsAttr()}};
  for (Operation *call : calls)
    all.attrs.push_back(cast<CallOpInterface>(call).getArgAttrsAttr());
  return all;
}

Positions Positions::ofResults(FunctionOpInterface function,
                               ArrayRef<Operation *> calls) {
  Positions all{function.getResultTypes(),
                exitsOf(function),
                {},
                {function.getResAttrsAttr()}};
  for (Operation *call : calls) {
    all.receivers.emplace_back(call->getResults());
    all.attrs.push_back(cast<CallOpInterface>(call).getResAttrsAttr());
  }
  return all;
}

bool Positions::arePlainlyEqual(unsigned first, unsigned second) const {
  auto sendsOneValue = [&](Operation *op) {
    return op->getOperand(first) == op->getOperand(second);
  };
  auto isBare = [&](ArrayAttr array) {
    return attrsAt(array, first).empty() && attrsAt(array, second).empty();
  };
  return !senders.empty() && llvm::all_of(senders, sendsOneValue) &&
         llvm::all_of(attrs, isBare);
}

bool Positions::isUnused(unsigned position) const {
  return llvm::all_of(receivers, [&](ValueRange values) {
    return values[position].use_empty();
  });
}

static Map drawRightMap(const Positions &positions, Choices &choices) {
  Map map;
  int64_t kept = 0;
  for (unsigned i = 0; i < positions.types.size(); ++i) {
    unsigned twin = 0;
    while (twin < i &&
           (map[twin] == dropped || !positions.arePlainlyEqual(twin, i)))
      ++twin;
    if (twin < i && choices.chance(70))
      map.push_back(map[twin]);
    else if (positions.isUnused(i) && choices.chance(35))
      map.push_back(dropped);
    else
      map.push_back(kept++);
  }
  // Choices of zero rotate, so that even the simplest map changes something.
  Map order = identity(kept);
  for (int64_t i = kept - 1; i > 0; --i)
    std::swap(order[i], order[choices.below(i + 1)]);
  for (int64_t &target : map)
    target = target == dropped ? dropped : order[target];
  return map;
}

/// Gives a wrong length, an index out of range, a gap, or a merge or a drop
/// that the program is unlikely to allow.
static void spoil(Map &map, unsigned way, unsigned position) {
  int64_t size = static_cast<int64_t>(map.size());
  if (way == 0 || map.empty())
    return map.push_back(size);
  position %= size;
  if (way == 1 && size > 1)
    return map.pop_back();
  if (way <= 3) {
    map[position] = way == 2 ? dropped - 1 : size;
    return;
  }
  map = identity(size);
  map[position] = way == 5 && position > 0 ? 0 : dropped;
  if (way != 4)
    for (int64_t i = position + 1; i < size; ++i)
      --map[i];
}

std::optional<Request> drawRequest(ModuleOp module, Choices &choices) {
  auto plain = findPlainFunctions(module);
  std::vector<Request> requests;
  for (auto &[path, function] : functionsOf(module))
    if (plain.contains(function) &&
        std::max(function.getNumArguments(), function.getNumResults()) > 1)
      requests.push_back({{}, path, function});
  if (requests.empty())
    return std::nullopt;
  Request request = choices.among(requests);
  // The choices are few, and the maps may use them all.
  bool isWrong = choices.chance(4), spoilsResults = choices.chance(40);
  unsigned way = choices.below(7), position = choices.below(16);
  ArrayRef<Operation *> calls = plain[request.function];
  request.arguments =
      drawRightMap(Positions::ofArguments(request.function, calls), choices);
  request.results =
      drawRightMap(Positions::ofResults(request.function, calls), choices);
  if (isWrong)
    spoil(spoilsResults ? request.results : request.arguments, way, position);
  return request;
}

/// The positions that a diagnostic may blame. None if `map` is well formed.
static Map findFaults(const Map &map, ArrayRef<Type> types) {
  int64_t size = static_cast<int64_t>(types.size());
  if (map.size() != types.size())
    return {static_cast<int64_t>(std::min(map.size(), types.size()))};
  Map faults;
  for (int64_t i = 0; i < size; ++i) {
    bool isGap = i < *llvm::max_element(map) && !llvm::is_contained(map, i);
    Type merged = types[llvm::find(map, map[i]) - map.begin()];
    if (isGap || map[i] < dropped || map[i] >= size ||
        (map[i] != dropped && merged != types[i]))
      faults.push_back(i);
  }
  return faults;
}

static std::vector<std::string> nameFaults(const Request &request) {
  std::vector<std::string> names;
  FunctionOpInterface function = request.function;
  for (int64_t i : findFaults(request.arguments, function.getArgumentTypes()))
    names.push_back("argument " + llvm::itostr(i));
  for (int64_t i : findFaults(request.results, function.getResultTypes()))
    names.push_back("result " + llvm::itostr(i));
  return names;
}

static Problem checkBadMap(const Transformation &done) {
  PassText pass = passOf(done);
  std::optional<Request> request = Request::read(pass, done.before);
  if (pass.name != remapName || !request)
    return std::nullopt;
  std::vector<std::string> names = nameFaults(*request);
  if (names.empty() || llvm::any_of(names, [&](StringRef name) {
        return StringRef(done.run.errors).contains(name);
      }))
    return std::nullopt;
  return "no error names " + names.front();
}

namespace {
/// Pairs the ops of two modules that differ only by a remap.
class Matcher {
public:
  explicit Matcher(const Request &request) : request(request) {}
  Problem match(ModuleOp before, ModuleOp after);

private:
  bool isCall(Operation *op);
  bool pairValues(ValueRange old, ValueRange now, const Map *map = nullptr);
  bool pairDefinitions(Operation *old, Operation *now);
  bool operandsAgree(Operation *old, Operation *now);
  bool attributesAgree(Operation *old, Operation *now);

  const Request &request;
  SymbolTableCollection tables;
  IRMapping paired;
};
} // namespace

/// Whether `now` has a place for just what `map` keeps of `old`, and `agree`
/// holds of each pair. No map is the identity.
static bool follows(size_t old, size_t now, const Map *map,
                    function_ref<bool(size_t, size_t)> agree) {
  if (static_cast<int64_t>(now) != (map ? sizeAfter(*map) : int64_t(old)))
    return false;
  return llvm::all_of(llvm::seq(old), [&](size_t i) {
    int64_t target = map ? (*map)[i] : int64_t(i);
    return target == dropped || agree(i, target);
  });
}

bool Matcher::isCall(Operation *op) {
  auto call = dyn_cast<CallOpInterface>(op);
  return call && isa<SymbolRefAttr>(call.getCallableForCallee()) &&
         call.resolveCallableInTable(&tables) == request.function;
}

bool Matcher::pairValues(ValueRange old, ValueRange now, const Map *map) {
  return follows(old.size(), now.size(), map, [&](size_t from, size_t to) {
    paired.map(old[from], now[to]);
    return old[from].getType() == now[to].getType();
  });
}

bool Matcher::pairDefinitions(Operation *old, Operation *now) {
  if (old->getName() != now->getName())
    return false;
  for (auto [was, is] : llvm::zip(old->getRegions(), now->getRegions()))
    for (auto [from, to] : llvm::zip(was, is))
      if (!pairValues(from.getArguments(), to.getArguments(),
                      old == request.function && from.isEntryBlock()
                          ? &request.arguments
                          : nullptr))
        return false;
  return pairValues(old->getResults(), now->getResults(),
                    isCall(old) ? &request.results : nullptr);
}

bool Matcher::operandsAgree(Operation *old, Operation *now) {
  OperandRange was = old->getOperands(), is = now->getOperands();
  const Map *map = nullptr;
  if (isCall(old)) {
    was = cast<CallOpInterface>(old).getArgOperands();
    is = cast<CallOpInterface>(now).getArgOperands();
    map = &request.arguments;
  } else if (old->getParentOp() == request.function &&
             old->hasTrait<OpTrait::ReturnLike>() &&
             was.size() == request.results.size()) {
    map = &request.results;
  }
  return follows(was.size(), is.size(), map, [&](size_t from, size_t to) {
    return paired.lookupOrNull(was[from]) == is[to];
  });
}

bool Matcher::attributesAgree(Operation *old, Operation *now) {
  if (old->getLoc() != now->getLoc())
    return false;
  if (old != request.function && !isCall(old))
    return old->getAttrDictionary() == now->getAttrDictionary();
  auto was = cast<ArgAndResultAttrsOpInterface>(old);
  auto is = cast<ArgAndResultAttrsOpInterface>(now);
  auto moved = [](ArrayAttr before, ArrayAttr after, const Map &map) {
    return follows(map.size(), sizeAfter(map), &map, [&](size_t i, size_t j) {
      return attrsAt(before, i) == attrsAt(after, j);
    });
  };
  return old->getRawDictionaryAttrs() == now->getRawDictionaryAttrs() &&
         moved(was.getArgAttrsAttr(), is.getArgAttrsAttr(),
               request.arguments) &&
         moved(was.getResAttrsAttr(), is.getResAttrsAttr(), request.results);
}

/// The verifier has already tied the function's type to its block and returns.
Problem Matcher::match(ModuleOp before, ModuleOp after) {
  SmallVector<Operation *> olds, nows;
  before.walk([&](Operation *op) { olds.push_back(op); });
  after.walk([&](Operation *op) { nows.push_back(op); });
  if (olds.size() != nows.size())
    return "the number of ops has changed";
  for (auto [agree, what] :
       {std::pair(&Matcher::pairDefinitions, "the results or block arguments"),
        std::pair(&Matcher::operandsAgree, "the operands"),
        std::pair(&Matcher::attributesAgree, "the attributes or location")})
    for (auto [old, now] : llvm::zip(olds, nows))
      if (!(this->*agree)(old, now))
        return (Twine(what) + " of '" + old->getName().getStringRef() +
                "' do not follow the map")
            .str();
  return std::nullopt;
}

static bool isIdentity(const Map &map) { return map == identity(map.size()); }

static Problem checkAgreement(const Transformation &done, Request &request) {
  return Matcher(request).match(done.before, done.after);
}

static Problem checkInverse(const Transformation &done, Request &request) {
  for (Map *map : {&request.arguments, &request.results}) {
    if (sizeAfter(*map) != static_cast<int64_t>(map->size()))
      return std::nullopt;
    Map inverse(map->size());
    for (auto [position, target] : llvm::enumerate(*map))
      inverse[target] = static_cast<int64_t>(position);
    *map = std::move(inverse);
  }
  OwningOpRef<ModuleOp> back = runOnCopy(done.after, request.pipeline());
  if (!back || fingerprint(*back) != fingerprint(done.before))
    return "the module is not the original after " + request.pipeline();
  return std::nullopt;
}

/// The second map is a rotation, which no program contradicts.
static Problem checkComposition(const Transformation &done, Request &both) {
  Request second = both;
  for (Map Remap::*side : {&Remap::arguments, &Remap::results}) {
    Map &rotation = second.*side = identity(sizeAfter(both.*side));
    if (!rotation.empty())
      std::rotate(rotation.begin(), rotation.begin() + 1, rotation.end());
    for (int64_t &target : both.*side)
      target = target == dropped ? dropped : rotation[target];
  }
  OwningOpRef<ModuleOp> inTurn = runOnCopy(done.after, second.pipeline());
  OwningOpRef<ModuleOp> atOnce = runOnCopy(done.before, both.pipeline());
  if (inTurn && atOnce ? fingerprint(*inTurn) != fingerprint(*atOnce)
                       : inTurn || atOnce)
    return "going on with " + second.pipeline() + " differs from " +
           both.pipeline();
  return std::nullopt;
}

/// An invariant of the requests that were granted, and asked for a change.
static Invariant ofGranted(std::string name,
                           Problem (*holds)(const Transformation &,
                                            Request &)) {
  auto check = [holds](const Transformation &done) -> Problem {
    std::optional<Request> request = Request::read(passOf(done), done.before);
    if (!request || !nameFaults(*request).empty() ||
        (isIdentity(request->arguments) && isIdentity(request->results)))
      return std::nullopt;
    return holds(done, *request);
  };
  return onlyFor(remapName, {std::move(name), check});
}

std::vector<Invariant> remapInvariants() {
  return {{"bad-map-is-named", checkBadMap},
          ofGranted("all-agrees-with-the-map", checkAgreement),
          ofGranted("inverse-restores", checkInverse),
          ofGranted("maps-compose", checkComposition)};
}

} // namespace assay::maps
