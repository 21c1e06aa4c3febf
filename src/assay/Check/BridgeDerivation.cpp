// Finds the calling convention that explains a changed signature.

#include "assay/Check/Bridge.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay {

/// Whether a value of `actual` can mean what one of `original` does.
static bool isSameValue(Type original, Type actual) {
  if (original == actual)
    return true;
  if (isa<FunctionType>(original))
    return isa<FunctionType, LLVM::LLVMPointerType>(actual);
  if (isa<VectorType, ComplexType>(original))
    return isa<VectorType, LLVM::LLVMArrayType, LLVM::LLVMStructType>(actual) &&
           (!isa<VectorType>(actual) || !isa<VectorType>(original) ||
            (ScalarType::of(original) == ScalarType::of(actual) &&
             cast<VectorType>(original).getNumElements() ==
                 cast<VectorType>(actual).getNumElements()));
  if (isa<TensorType>(original) && isa<TensorType>(actual))
    return getElementTypeOrSelf(original) == getElementTypeOrSelf(actual) &&
           succeeded(verifyCompatibleShape(original, actual));
  if (!isa<IntegerType>(actual))
    return false;
  // LLVM has no floats of a byte or less, and passes their bits.
  unsigned width = actual.getIntOrFloatBitWidth();
  return original.isIndex() || original.isInteger(width) ||
         (isa<FloatType>(original) && width <= 8 &&
          original.getIntOrFloatBitWidth() == width);
}

/// The layout that normalizing would remove from `type`, or null.
static AffineMap removableLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  if (!memref || memref.getLayout().isIdentity())
    return {};
  AffineMap map = memref.getLayout().getAffineMap();
  return map.getNumSymbols() == 0 ? map : AffineMap();
}

static bool matchBuffer(Passage &passage, BaseMemRefType actual) {
  auto original = cast<ShapedType>(passage.original);
  if (!isSameValue(original.getElementType(), actual.getElementType()) ||
      ScalarType::of(original) != ScalarType::of(actual))
    return false;
  passage.form = Passage::Buffer;
  passage.buffer = actual;
  AffineMap layout = removableLayout(original);
  auto ranked = dyn_cast<MemRefType>(actual);
  passage.isNormalized = layout && ranked && ranked.getLayout().isIdentity() &&
                         ranked.getRank() == layout.getNumResults();
  return passage.isNormalized ||
         succeeded(verifyCompatibleShape(original, actual));
}

/// The memref types that a lowered function may have had for `original`.
static SmallVector<std::pair<BaseMemRefType, bool>, 2>
buffersFor(Type original) {
  auto shaped = cast<ShapedType>(original);
  Type element = shaped.getElementType();
  if (!BaseMemRefType::isValidElementType(element))
    return {};
  if (!shaped.hasRank())
    return {{UnrankedMemRefType::get(element, 0), false}};
  SmallVector<std::pair<BaseMemRefType, bool>, 2> buffers;
  auto memref = dyn_cast<MemRefType>(original);
  if (!memref || memref.isStrided())
    buffers.emplace_back(
        memref ? memref : MemRefType::get(shaped.getShape(), element), false);
  AffineMap layout = removableLayout(original);
  if (layout && (buffers.empty() || layout.getNumResults() != shaped.getRank()))
    buffers.emplace_back(
        MemRefType::get(Shape(layout.getNumResults(), ShapedType::kDynamic),
                        element),
        true);
  return buffers;
}

/// The scalar types of a descriptor struct; nothing for any other type.
static Types fieldsOf(Type type) {
  Types fields;
  if (auto descriptor = dyn_cast<LLVM::LLVMStructType>(type))
    for (Type field : descriptor.getBody()) {
      auto array = dyn_cast<LLVM::LLVMArrayType>(field);
      constexpr uint64_t highestRank = 64;
      fields.append(array ? std::min(array.getNumElements(), highestRank) : 1,
                    array ? array.getElementType() : field);
    }
  return fields;
}

static bool matchDescriptor(Passage &passage, ArrayRef<Type> fields) {
  bool isRanked = passage.buffer.hasRank();
  size_t count = isRanked ? 3 + 2 * passage.buffer.getRank() : 2;
  if (fields.size() < count)
    return false;
  Type index = fields[isRanked ? 2 : 0];
  for (auto [i, field] : llvm::enumerate(fields.take_front(count)))
    if ((isRanked ? i < 2 : i == 1)
            ? !isa<LLVM::LLVMPointerType>(field)
            : field != index || !isa<IntegerType>(index))
      return false;
  // Memory holds an `index` in 64 bits.
  if (getElementTypeOrSelf(passage.buffer.getElementType()).isIndex() &&
      !index.isInteger(64))
    return false;
  passage.form = Passage::Descriptor;
  passage.count = count;
  passage.indexWidth = index.getIntOrFloatBitWidth();
  return true;
}

/// Each way in which the front of `actual` can pass a leaf of type `original`.
static SmallVector<Passage, 2> passagesFor(Type original, ArrayRef<Type> actual,
                                           bool isResult) {
  Passage passage{original};
  if (actual.empty())
    return {};
  if (auto buffer = dyn_cast<BaseMemRefType>(actual[0]))
    return isShaped(original) && matchBuffer(passage, buffer)
               ? SmallVector<Passage, 2>{passage}
               : SmallVector<Passage, 2>{};
  if (isSameValue(original, actual[0])) {
    passage.indexWidth = std::min(ScalarType::of(actual[0]).width, 64U);
    return {passage};
  }
  if (!isShaped(original))
    return {};
  SmallVector<Passage, 2> found;
  for (auto [buffer, isNormalized] : buffersFor(original)) {
    passage = {original, Passage::BarePointer, buffer, isNormalized};
    if (isa<LLVM::LLVMPointerType>(actual[0]) && buffer.hasStaticShape())
      found.push_back(passage);
    Types fields = fieldsOf(actual[0]);
    if (!matchDescriptor(passage, isResult ? ArrayRef(fields) : actual) ||
        (isResult && passage.count != fields.size()))
      continue;
    passage.count = isResult ? 1 : passage.count;
    found.push_back(passage);
  }
  return found;
}

namespace {
/// Counts the assignments of passages to leaves that use up a new signature.
/// It goes leaf by leaf, and joins assignments that have used up as much.
class Search {
public:
  Search(const Bridge &bridge, bool allowsBarePointers)
      : bridge(bridge), allowsBarePointers(allowsBarePointers) {}

  /// How many assignments fit: 0, 1, or 2 for more. Gives one in `passages`.
  unsigned run(ArrayRef<Type> arguments, ArrayRef<Type> results,
               SmallVectorImpl<Passage> &passages);

private:
  /// How many of the new arguments and results are used up.
  using Place = std::pair<unsigned, unsigned>;
  struct Prefix {
    /// The passage of its last leaf, and the prefix before that.
    Passage passage;
    size_t previous = 0;
    unsigned ways = 1;
  };
  using Frontier = std::map<Place, size_t>;

  void extend(Type leaf, bool isResult, bool isReturned, Frontier &next);

  const Bridge &bridge;
  bool allowsBarePointers;
  std::vector<Prefix> prefixes = {Prefix()};
  /// The prefixes that cover all leaves so far.
  Frontier frontier = {{Place(0, 0), 0}};
};
} // namespace

void Search::extend(Type leaf, bool isResult, bool isReturned, Frontier &next) {
  ArrayRef<Type> types = isReturned ? bridge.resultTypes : bridge.argumentTypes;
  for (auto [place, previous] : frontier) {
    unsigned first = isReturned ? place.second : place.first;
    for (Passage passage :
         passagesFor(leaf, types.drop_front(first), isReturned)) {
      passage.first = first;
      passage.isReturned = isReturned;
      passage.isOut = isResult && !isReturned;
      if ((passage.isOut && passage.form == Passage::Value) ||
          (passage.form == Passage::BarePointer && !allowsBarePointers))
        continue;
      Place after = place;
      (isReturned ? after.second : after.first) += passage.count;
      auto [known, isNew] = next.try_emplace(after, prefixes.size());
      if (isNew)
        prefixes.push_back({passage, previous, prefixes[previous].ways});
      else
        prefixes[known->second].ways = 2;
    }
  }
}

unsigned Search::run(ArrayRef<Type> arguments, ArrayRef<Type> results,
                     SmallVectorImpl<Passage> &passages) {
  // Only results of one type, of which some became out-parameters, make the
  // frontier this wide, and nothing tells which of them did.
  constexpr size_t widest = 256;
  for (size_t i = 0; i < arguments.size() + results.size(); ++i) {
    bool isResult = i >= arguments.size();
    Type leaf = isResult ? results[i - arguments.size()] : arguments[i];
    Frontier next;
    extend(leaf, isResult, isResult, next);
    if (isResult && isShaped(leaf))
      extend(leaf, true, false, next);
    frontier = std::move(next);
    if (frontier.size() > widest)
      return 2;
  }
  auto whole = frontier.find(
      Place(bridge.argumentTypes.size(), bridge.resultTypes.size()));
  if (whole == frontier.end())
    return 0;
  for (size_t at = whole->second; at != 0; at = prefixes[at].previous)
    passages.push_back(prefixes[at].passage);
  std::reverse(passages.begin(), passages.end());
  return prefixes[whole->second].ways;
}

/// `types` after `map`, which is empty or gives each a new position.
static Types applyMap(ArrayRef<Type> types, ArrayRef<int64_t> map) {
  if (map.size() != types.size())
    return Types(types);
  Types mapped;
  for (auto [type, target] : llvm::zip(types, map)) {
    if (target < 0 || static_cast<size_t>(target) >= types.size())
      continue;
    mapped.resize(std::max<size_t>(mapped.size(), target + 1), type);
    mapped[target] = type;
  }
  return mapped;
}

/// The passages of the leaves of `types`, from those of the mapped types.
static SmallVector<Passage> undoMap(ArrayRef<Type> types, ArrayRef<int64_t> map,
                                    ArrayRef<Passage> mapped) {
  if (map.size() != types.size())
    return SmallVector<Passage>(mapped);
  Types targets = applyMap(types, map);
  SmallVector<size_t> firstLeaves = {0};
  for (Type type : targets)
    firstLeaves.push_back(firstLeaves.back() + leavesOf(type).size());
  SmallVector<Passage> passages;
  llvm::SmallDenseSet<int64_t> taken;
  for (auto [type, target] : llvm::zip(types, map)) {
    bool isKept = target >= 0 && static_cast<size_t>(target) < targets.size() &&
                  targets[target] == type;
    bool isMerged = isKept && !taken.insert(target).second;
    size_t next = isKept ? firstLeaves[target] : 0;
    for (Type leaf : leavesOf(type)) {
      passages.push_back(isKept ? mapped[next++]
                                : Passage{leaf, Passage::Dropped});
      passages.back().isMerged = isMerged;
    }
  }
  return passages;
}

std::optional<Bridge> Bridge::derive(FunctionOpInterface original,
                                     FunctionOpInterface actual,
                                     const Remap *remap, std::string &problem) {
  static const Remap identity;
  remap = remap ? remap : &identity;
  Bridge bridge;
  bridge.function = actual;
  bridge.argumentTypes = leavesOf(actual.getArgumentTypes());
  Types arguments =
      leavesOf(applyMap(original.getArgumentTypes(), remap->arguments));
  Types results = leavesOf(applyMap(original.getResultTypes(), remap->results));
  SmallVector<Passage> passages;
  unsigned fits = 0;
  // The plainest explanation wins: only where it fails are the others tried.
  for (unsigned attempt = 0; attempt < 4 && fits == 0; ++attempt) {
    bridge.isPacked = attempt & 1;
    bridge.resultTypes = leavesOf(actual.getResultTypes());
    if (bridge.isPacked) {
      auto pack = bridge.resultTypes.size() == 1
                      ? dyn_cast<LLVM::LLVMStructType>(bridge.resultTypes[0])
                      : nullptr;
      if (!pack)
        continue;
      bridge.resultTypes = Types(pack.getBody());
    }
    bool allowsBarePointers = attempt & 2;
    fits = Search(bridge, allowsBarePointers).run(arguments, results, passages);
  }
  if (fits != 1) {
    problem = fits ? "more than one bridge fits the new signature"
                   : "no bridge fits the new signature";
    return std::nullopt;
  }
  ArrayRef<Passage> all = passages;
  size_t count = arguments.size();
  bridge.arguments = undoMap(original.getArgumentTypes(), remap->arguments,
                             all.take_front(count));
  bridge.results =
      undoMap(original.getResultTypes(), remap->results, all.drop_front(count));
  return bridge;
}

} // namespace assay
