#include "assay/Targets/SignatureMaps.h"

#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/ADT/StringExtras.h"

#include <numeric>

using namespace mlir;

namespace assay::maps {

Map identity(size_t size) {
  Map map(size);
  std::iota(map.begin(), map.end(), 0);
  return map;
}

bool isIdentity(const Map &map) { return map == identity(map.size()); }

int64_t sizeAfter(const Map &map) {
  return map.empty() ? 0 : *llvm::max_element(map) + 1;
}

bool isExclusive(FunctionOpInterface function, unsigned argument) {
  return function.getArgAttr(argument, "llvm.noalias") ||
         function.getArgAttr(argument, "llvm.byval");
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

bool Positions::areSentOneValue(unsigned first, unsigned second) const {
  return !senders.empty() && llvm::all_of(senders, [&](Operation *op) {
    return op->getOperand(first) == op->getOperand(second);
  });
}

bool Positions::arePlainlyEqual(unsigned first, unsigned second) const {
  auto isBare = [&](ArrayAttr array) {
    return attrsAt(array, first).empty() && attrsAt(array, second).empty();
  };
  return areSentOneValue(first, second) && llvm::all_of(attrs, isBare);
}

bool Positions::isUnused(unsigned position) const {
  return llvm::all_of(receivers, [&](ValueRange values) {
    return values[position].use_empty();
  });
}

/// A map that the program allows. With `ignoresAttrs`, it may also merge
/// positions whose attributes forbid that.
static Map drawMap(const Positions &positions, bool mustChange,
                   bool ignoresAttrs, Choices &choices) {
  auto mayMerge =
      ignoresAttrs ? &Positions::areSentOneValue : &Positions::arePlainlyEqual;
  Map map;
  int64_t kept = 0;
  for (unsigned i = 0; i < positions.types.size(); ++i) {
    unsigned twin = 0;
    while (twin < i &&
           (map[twin] == dropped || !(positions.*mayMerge)(twin, i)))
      ++twin;
    if (twin < i && choices.chance(70))
      map.push_back(map[twin]);
    else if (positions.isUnused(i) && choices.chance(35))
      map.push_back(dropped);
    else
      map.push_back(kept++);
  }
  Map order = identity(kept);
  for (int64_t i = kept - 1; i > 0; --i)
    std::swap(order[i], order[choices.below(i + 1)]);
  if (llvm::is_sorted(order) && mustChange)
    std::ranges::reverse(order);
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
  bool isWrong = choices.chance(8), spoilsResults = choices.chance(40);
  unsigned way = choices.below(7), position = choices.below(16);
  bool ignoresAttrs = choices.chance(15);
  ArrayRef<Operation *> calls = plain[request.function];
  request.arguments =
      drawMap(Positions::ofArguments(request.function, calls),
              request.function.getNumResults() < 2, ignoresAttrs, choices);
  request.results =
      drawMap(Positions::ofResults(request.function, calls),
              isIdentity(request.arguments), ignoresAttrs, choices);
  if (isWrong)
    spoil(spoilsResults ? request.results : request.arguments, way, position);
  return request;
}

} // namespace assay::maps
