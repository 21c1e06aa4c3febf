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
  return isa<IntegerType>(actual) &&
         (original.isIndex() ||
          original.isInteger(actual.getIntOrFloatBitWidth()));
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
    Types fields = isResult ? fieldsOf(actual[0]) : Types(actual);
    if (!matchDescriptor(passage, fields) ||
        (isResult && passage.count != fields.size()))
      continue;
    passage.count = isResult ? 1 : passage.count;
    found.push_back(passage);
  }
  return found;
}

namespace {
/// Tries every assignment of passages to the leaves, and counts those that fit.
struct Search {
  void extend(unsigned argument, unsigned result);

  Types originalArguments, originalResults;
  ArrayRef<Type> arguments, results;
  bool allowsBarePointers = false;
  SmallVector<Passage> current, solution;
  unsigned solutions = 0;
  /// Bounds the search, which is exponential at worst.
  unsigned patience = 100000;
};
} // namespace

void Search::extend(unsigned argument, unsigned result) {
  size_t leaf = current.size();
  if (solutions > 1 || patience == 0)
    return;
  --patience;
  if (leaf == originalArguments.size() + originalResults.size()) {
    if (argument == arguments.size() && result == results.size() &&
        !solutions++)
      solution = current;
    return;
  }
  bool isResult = leaf >= originalArguments.size();
  Type type = isResult ? originalResults[leaf - originalArguments.size()]
                       : originalArguments[leaf];
  auto tryEach = [&](bool asResult) {
    unsigned first = asResult ? result : argument;
    for (Passage passage :
         passagesFor(type, (asResult ? results : arguments).drop_front(first),
                     asResult)) {
      passage.first = first;
      passage.isReturned = asResult;
      passage.isOut = isResult && !asResult;
      if ((passage.isOut && passage.form == Passage::Value) ||
          (passage.form == Passage::BarePointer && !allowsBarePointers))
        continue;
      current.push_back(passage);
      extend(argument + (asResult ? 0 : passage.count), result + asResult);
      current.pop_back();
    }
  };
  tryEach(isResult);
  if (isResult && isShaped(type))
    tryEach(false);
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
  SmallVector<Passage> passages;
  for (auto [i, type, target] : llvm::enumerate(types, map)) {
    bool isKept = target >= 0 && static_cast<size_t>(target) < targets.size() &&
                  targets[target] == type;
    size_t next =
        isKept ? leavesOf(ArrayRef(targets).take_front(target)).size() : 0;
    for (Type leaf : leavesOf(type)) {
      passages.push_back(isKept ? mapped[next++]
                                : Passage{leaf, Passage::Dropped});
      passages.back().isMerged =
          isKept && llvm::is_contained(map.take_front(i), target);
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
  Search search{
      leavesOf(applyMap(original.getArgumentTypes(), remap->arguments)),
      leavesOf(applyMap(original.getResultTypes(), remap->results))};
  // The plainest explanation wins: only where it fails are the others tried.
  for (unsigned attempt = 0; attempt < 4 && !search.solutions; ++attempt) {
    bridge.isPacked = attempt & 1;
    search.allowsBarePointers = attempt & 2;
    bridge.resultTypes = leavesOf(actual.getResultTypes());
    if (bridge.isPacked) {
      auto pack = bridge.resultTypes.size() == 1
                      ? dyn_cast<LLVM::LLVMStructType>(bridge.resultTypes[0])
                      : nullptr;
      if (!pack)
        continue;
      bridge.resultTypes = Types(pack.getBody());
    }
    search.arguments = bridge.argumentTypes;
    search.results = bridge.resultTypes;
    search.extend(0, 0);
  }
  if (search.solutions != 1 || search.patience == 0) {
    problem = search.solutions ? "more than one bridge fits the new signature"
                               : "no bridge fits the new signature";
    return std::nullopt;
  }
  ArrayRef<Passage> all = search.solution;
  size_t count = search.originalArguments.size();
  bridge.arguments = undoMap(original.getArgumentTypes(), remap->arguments,
                             all.take_front(count));
  bridge.results =
      undoMap(original.getResultTypes(), remap->results, all.drop_front(count));
  return bridge;
}

} // namespace assay
