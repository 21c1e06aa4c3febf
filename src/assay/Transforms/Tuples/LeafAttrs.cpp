#include "assay/Transforms/Tuples/LeafAttrs.h"

#include "assay/Transforms/Common/Abi.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace assay::tuples {

namespace {
/// One attribute for each leaf; nothing if the whole cannot be divided so.
using Shares = std::optional<SmallVector<Attribute>>;
using Divide = Shares (*)(Attribute whole, size_t leaves);
} // namespace

/// A sharding that is not a list holds for every leaf.
static Shares divideSharding(Attribute whole, size_t leaves) {
  auto string = dyn_cast<StringAttr>(whole);
  StringRef text = string ? string.strref().trim() : "";
  if (!text.consume_front("{") || !text.consume_back("}"))
    return std::nullopt;
  if (!isShardingList(whole))
    return SmallVector<Attribute>(leaves, whole);
  SmallVector<Attribute> shares;
  bool isQuoted = false;
  for (size_t i = 0, start = 0, depth = 0; i < text.size(); ++i) {
    if (isQuoted && text[i] == '\\')
      ++i;
    else if (text[i] == '"')
      isQuoted = !isQuoted;
    else if (!isQuoted && text[i] == '{' && depth++ == 0)
      start = i;
    else if (!isQuoted && text[i] == '}' && --depth == 0)
      shares.push_back(
          StringAttr::get(whole.getContext(), text.slice(start, i + 1)));
  }
  return shares.size() == leaves ? Shares(shares) : std::nullopt;
}

/// An array with an element for each leaf, or one for all.
static Shares divideArray(Attribute whole, size_t leaves) {
  auto array = dyn_cast<ArrayAttr>(whole);
  if (array && array.size() == 1)
    return SmallVector<Attribute>(leaves, whole);
  if (!array || array.size() != leaves)
    return std::nullopt;
  return llvm::map_to_vector(array, [](Attribute element) -> Attribute {
    return ArrayAttr::get(element.getContext(), element);
  });
}

/// A mode such as `auto` holds for every leaf. Layouts in parentheses nest as
/// the tuple does, and are not taken apart.
static Shares divideLayoutMode(Attribute whole, size_t leaves) {
  auto mode = dyn_cast<StringAttr>(whole);
  if (!mode || mode.strref().ltrim().starts_with("("))
    return std::nullopt;
  return SmallVector<Attribute>(leaves, whole);
}

/// Null unless the attribute describes a tuple leaf by leaf.
static Divide findDivider(NamedAttribute attribute) {
  return llvm::StringSwitch<Divide>(attribute.getName())
      .Case("mhlo.layout_mode", divideLayoutMode)
      .Case("mhlo.parameter_replication", divideArray)
      .Case(shardingName, divideSharding)
      .Default(nullptr);
}

bool dependsOnGrouping(ArrayAttr attrs) {
  return llvm::any_of(
      attrs.getAsRange<DictionaryAttr>(), [](DictionaryAttr entry) {
        return llvm::any_of(entry, [](NamedAttribute attribute) {
          return findDivider(attribute) || getNamedResult(attribute);
        });
      });
}

/// Clears `isExact` if it has to remove an attribute.
static ArrayAttr share(ArrayAttr attrs, TypeRange whole, TupleTypes &types,
                       bool &isExact) {
  Origins owners = types.getLeafOwners(whole);
  ArrayAttr copied = gatherAttrs(attrs, owners);
  if (!copied || !dependsOnGrouping(copied))
    return copied;
  SmallVector<Attribute> entries(copied.getValue());
  for (size_t first = 0, count = 0; first < owners.size(); first += count) {
    count = llvm::upper_bound(owners, owners[first]) - &owners[first];
    if (!types.getSplittable(whole[owners[first]]))
      continue;
    for (NamedAttribute attribute : cast<DictionaryAttr>(copied[first])) {
      Divide divide = findDivider(attribute);
      if (!divide)
        continue;
      Shares shares = divide(attribute.getValue(), count);
      isExact &= shares.has_value();
      for (size_t leaf = 0; leaf < count; ++leaf) {
        NamedAttrList own(cast<DictionaryAttr>(entries[first + leaf]));
        own.erase(attribute.getName());
        if (shares)
          own.set(attribute.getName(), (*shares)[leaf]);
        entries[first + leaf] = own.getDictionary(attrs.getContext());
      }
    }
  }
  return ArrayAttr::get(attrs.getContext(), entries);
}

ArrayAttr shareAmongLeaves(ArrayAttr attrs, TypeRange whole,
                           TupleTypes &types) {
  bool isExact = true;
  return share(attrs, whole, types, isExact);
}

void shardAsOneLeaf(Operation *op) {
  if (Attribute whole = op->getDiscardableAttr(shardingName))
    if (Shares shares = divideSharding(whole, 1))
      op->setDiscardableAttr(shardingName, shares->front());
}

ArrayAttr nameLeafResults(ArrayAttr leafAttrs, FunctionType whole,
                          TupleTypes &types) {
  if (!leafAttrs || !dependsOnGrouping(leafAttrs))
    return leafAttrs;
  Origins inputs = types.getLeafOwners(whole.getInputs());
  Origins results = types.getLeafOwners(whole.getResults());
  return renumberResults(
      leafAttrs, [&](size_t leaf, int64_t named) -> std::optional<int64_t> {
        auto own = std::ranges::equal_range(inputs, inputs[leaf]);
        auto other = std::ranges::equal_range(results, named);
        if (own.size() != other.size())
          return std::nullopt;
        return (other.begin() - results.begin()) +
               (&inputs[leaf] - own.begin());
      });
}

static StringRef findMisplacedLeafAttr(ArrayAttr arguments, TypeRange whole,
                                       TupleTypes &types) {
  if (!arguments || !findMisplacedAttr(arguments).empty())
    return {};
  return findMisplacedAttr(gatherAttrs(arguments, types.getLeafOwners(whole)));
}

StringRef findMisplacedLeafAttr(CallOpInterface call, TupleTypes &types) {
  return findMisplacedLeafAttr(call.getArgAttrsAttr(),
                               call.getArgOperands().getTypes(), types);
}

StringRef findAttrObstacle(func::FuncOp function, TupleTypes &types) {
  ArrayAttr arguments = function.getArgAttrsAttr(),
            results = function.getResAttrsAttr();
  if (!arguments && !results)
    return {};
  bool isExact = true;
  share(arguments, function.getArgumentTypes(), types, isExact);
  share(results, function.getResultTypes(), types, isExact);
  if (!isExact)
    return "an attribute that describes a tuple does not have a part for each "
           "leaf";
  return findMisplacedLeafAttr(arguments, function.getArgumentTypes(), types);
}

} // namespace assay::tuples
