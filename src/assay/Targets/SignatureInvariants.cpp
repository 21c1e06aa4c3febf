// The invariants of `assay-remap-signature`.

#include "assay/Targets/Abi.h"
#include "assay/Targets/SignatureMaps.h"
#include "assay/Transforms/Signature/Signature.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay::maps {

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

/// Whether `map` drops only what is unused, and merges only what is plainly
/// equal.
static bool isPlainlyRight(const Map &map, const Positions &positions) {
  return llvm::all_of(llvm::seq<unsigned>(map.size()), [&](unsigned i) {
    if (map[i] == dropped)
      return positions.isUnused(i);
    unsigned first = llvm::find(map, map[i]) - map.begin();
    return first == i || positions.arePlainlyEqual(first, i);
  });
}

static Problem checkRightMap(const Transformation &done) {
  PassText pass = passOf(done);
  if (pass.name != remapName || done.run.status != PipelineRun::Failed)
    return std::nullopt;
  std::optional<Request> request = Request::read(pass, done.before);
  auto plain = findPlainFunctions(done.before);
  if (!request || !nameFaults(*request).empty() ||
      !plain.contains(request->function))
    return std::nullopt;
  FunctionOpInterface function = request->function;
  ArrayRef<Operation *> calls = plain[function];
  if (hasTiedSignature(function, calls) || hasPlacedAttribute(function) ||
      llvm::any_of(calls, hasPlacedAttribute) ||
      !isPlainlyRight(request->arguments,
                      Positions::ofArguments(function, calls)) ||
      !isPlainlyRight(request->results, Positions::ofResults(function, calls)))
    return std::nullopt;
  return "a map that the program allows is refused\n" + done.run.errors;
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
  auto agree = [&](NamedAttribute before, NamedAttribute after) {
    if (before.getName() != after.getName() || !namesResult(before))
      return before == after;
    uint64_t named =
        cast<IntegerAttr>(before.getValue()).getValue().getLimitedValue();
    if (named >= request.results.size())
      return before == after;
    return namesResult(after) &&
           cast<IntegerAttr>(after.getValue()).getValue() ==
               request.results[named];
  };
  auto moved = [&](ArrayAttr before, ArrayAttr after, const Map &map) {
    return follows(map.size(), sizeAfter(map), &map, [&](size_t i, size_t j) {
      return llvm::equal(attrsAt(before, i), attrsAt(after, j), agree);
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

static Problem checkAgreement(const Transformation &done, Request &request) {
  return Matcher(request).match(done.before, done.after);
}

static Problem checkExclusive(const Transformation &, Request &request) {
  for (auto [argument, target] : llvm::enumerate(request.arguments))
    if (target != dropped && isExclusive(request.function, argument) &&
        llvm::count(request.arguments, target) > 1)
      return "arguments of @" + request.path +
             " that must stay apart are merged";
  return std::nullopt;
}

/// Nothing verifies the length of a call's attribute arrays. A remap mends it,
/// and no later remap breaks it again.
static bool hasRaggedAttrs(ModuleOp module) {
  auto isRagged = [](ArrayAttr attrs, size_t size) {
    return attrs && (attrs.empty() || attrs.size() != size);
  };
  bool found = false;
  module.walk([&](Operation *op) {
    if (auto call = dyn_cast<CallOpInterface>(op))
      found |= isRagged(call.getArgAttrsAttr(), call.getArgOperands().size()) ||
               isRagged(call.getResAttrsAttr(), op->getNumResults());
    else if (auto function = dyn_cast<FunctionOpInterface>(op))
      found |=
          isRagged(function.getArgAttrsAttr(), function.getNumArguments()) ||
          isRagged(function.getResAttrsAttr(), function.getNumResults());
  });
  return found;
}

/// A remap may mend a signature that LLVM would reject, and none breaks it
/// again.
static bool isRejectedByLLVM(ModuleOp module, FunctionOpInterface function) {
  if (!hasPlacedAttribute(function))
    return false;
  bool isSretBehindMemRef = function.getNumArguments() > 1 &&
                            function.getArgAttr(1, "llvm.sret") &&
                            isa<BaseMemRefType>(function.getArgumentTypes()[0]);
  return isSretBehindMemRef || findBrokenRule(module);
}

static Problem checkInverse(const Transformation &done, Request &request) {
  if (isRejectedByLLVM(done.before, request.function))
    return std::nullopt;
  for (Map *map : {&request.arguments, &request.results}) {
    if (sizeAfter(*map) != static_cast<int64_t>(map->size()))
      return std::nullopt;
    Map inverse(map->size());
    for (auto [position, target] : llvm::enumerate(*map))
      inverse[target] = static_cast<int64_t>(position);
    *map = std::move(inverse);
  }
  OwningOpRef<ModuleOp> back = runOnCopy(done.after, request.pipeline());
  if (!back || (fingerprint(*back) != fingerprint(done.before) &&
                !hasRaggedAttrs(done.before)))
    return "the module is not the original after " + request.pipeline();
  return std::nullopt;
}

/// The second map is a rotation, which no program contradicts.
static Problem checkComposition(const Transformation &done, Request &both) {
  if (isRejectedByLLVM(done.before, both.function))
    return std::nullopt;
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
  if (inTurn && atOnce ? fingerprint(*inTurn) != fingerprint(*atOnce) &&
                             !hasRaggedAttrs(done.before)
                       : inTurn || atOnce)
    return "going on with " + second.pipeline() + " differs from " +
           both.pipeline();
  return std::nullopt;
}

/// Whether `remapFunction`, and `remapCall` on each of `calls`, take `request`.
static bool remapPieceByPiece(const Request &request,
                              ArrayRef<Operation *> calls) {
  MLIRContext *context = request.function->getContext();
  ScopedDiagnosticHandler quiet(context, [](Diagnostic &) {});
  IRRewriter rewriter(context);
  SignatureMap map{llvm::to_vector(request.arguments),
                   llvm::to_vector(request.results)};
  return llvm::all_of(calls,
                      [&](Operation *call) {
                        return succeeded(remapCall(
                            rewriter, cast<CallOpInterface>(call), map));
                      }) &&
         succeeded(remapFunction(rewriter, request.function, map));
}

/// A piece sees less than the pass, so it may refuse more than that does.
static Problem checkPieces(const Transformation &done) {
  if (passOf(done).name != remapName)
    return std::nullopt;
  OwningOpRef<ModuleOp> copy = ModuleOp(done.before).clone();
  std::optional<Request> request = Request::read(passOf(done), *copy);
  auto plain = findPlainFunctions(*copy);
  if (!request || !plain.contains(request->function) ||
      isEndOfMustTail(request->function, plain[request->function]))
    return std::nullopt;
  bool isGranted = done.run.status == PipelineRun::Succeeded;
  auto keepsAll = [](const Map &map) {
    return sizeAfter(map) == static_cast<int64_t>(map.size());
  };
  if (!remapPieceByPiece(*request, plain[request->function]))
    return isGranted && keepsAll(request->arguments) &&
                   keepsAll(request->results)
               ? "remapFunction or remapCall refuses a permutation"
               : Problem();
  if (!isGranted || fingerprint(*copy) != fingerprint(done.after))
    return "remapFunction and remapCall do what the pass does not";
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
          {"fires-where-promised", checkRightMap},
          {"pieces-agree", checkPieces},
          ofGranted("all-agrees-with-the-map", checkAgreement),
          ofGranted("exclusive-arguments-stay-apart", checkExclusive),
          ofGranted("inverse-restores", checkInverse),
          ofGranted("maps-compose", checkComposition)};
}

} // namespace assay::maps
