#include "assay/Execute/Model/Weights.h"

#include "assay/Check/Leaves.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Traits.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "mlir/IR/Matchers.h"

#include <cmath>

using namespace mlir;

namespace assay {

namespace {
/// What a model does with an array.
struct Usage {
  /// If it is a factor of a contraction, how many products go into one sum.
  std::optional<int64_t> fanIn;
  bool isFirstFactor = false, isAccumulator = false, isThreshold = false;
  /// Whether it multiplies or divides what flows through the model.
  bool isScale = false;
};

struct Weight {
  Operation *op;
  StringAttr name;
  ElementsAttr value;
  Usage usage;
};

/// Both ends are included.
struct Range {
  double low, high;
};
} // namespace

static int64_t staticElementsOf(ArrayRef<int64_t> shape) {
  Shape known(shape);
  llvm::erase_if(known, ShapedType::isDynamic);
  return std::max<int64_t>(elementCount(known).value_or(INT64_MAX), 1);
}

static int64_t fanInOf(linalg::LinalgOp op) {
  SmallVector<unsigned> loops;
  op.getReductionDims(loops);
  SmallVector<int64_t> ranges = op.getStaticLoopRanges();
  return staticElementsOf(
      llvm::map_to_vector(loops, [&](unsigned loop) { return ranges[loop]; }));
}

static bool isRankedArray(Type type) {
  return isa<RankedTensorType, MemRefType>(type);
}

static void addUses(Value value, const Facts &facts, Usage &usage);

/// Whether an operand of `op` is the sum or the like of one larger array.
static bool usesReduction(Operation *op) {
  auto elementsOf = [](Type type) {
    return staticElementsOf(cast<ShapedType>(type).getShape());
  };
  return llvm::any_of(op->getOperands(), [&](Value operand) {
    Operation *source = operand.getDefiningOp();
    if (auto structured = dyn_cast_if_present<linalg::LinalgOp>(source))
      return structured.getNumReductionLoops() > 0 &&
             structured.getNumDpsInputs() == 1;
    if (!source || source->getNumOperands() != 1 ||
        !isRankedArray(operand.getType()))
      return false;
    Type whole = source->getOperand(0).getType();
    return isRankedArray(whole) &&
           elementsOf(whole) > elementsOf(operand.getType());
  });
}

/// Takes in `user`, which is `op` or in its body, and works element by element.
static void addElementwiseUse(Operation *user, Operation *op,
                              const Facts &facts, Usage &usage) {
  if (facts.hasRole(user, OpRole::Comparison)) {
    usage.isThreshold = true;
    return;
  }
  // A sum of constants is a variance and its epsilon, and what scales a
  // reduction makes it a mean.
  bool adds = facts.hasRole(user, OpRole::Sum);
  auto isConstant = [](Value value) {
    return matchPattern(value, m_Constant());
  };
  bool isOffset = adds && llvm::count_if(user->getOperands(), isConstant) <
                              (user == op ? 2 : 1);
  usage.isScale |= !isOffset && !usesReduction(op);
}

static void addStructuredUse(linalg::LinalgOp op, OpOperand &use,
                             const Facts &facts, Usage &usage) {
  if (op.isDpsInit(&use)) {
    usage.isAccumulator = true;
    return;
  }
  if (op.getNumReductionLoops() > 0 && op.getNumDpsInputs() > 1) {
    usage.fanIn = fanInOf(op);
    usage.isFirstFactor = use.getOperandNumber() == 0;
    return;
  }
  for (Operation *user : op.getMatchingBlockArgument(&use).getUsers()) {
    if (!user->hasTrait<OpTrait::IsTerminator>())
      addElementwiseUse(user, op, facts, usage);
    else if (op->getNumResults() == 1) // It is only transposed or broadcast.
      addUses(op->getResult(0), facts, usage);
  }
}

// Of an op that is not structured only the shapes are known. One that makes an
// array of several others, and is not elementwise, is taken for a contraction
// with an output for each position in its last dimension.
static void addOpaqueUse(OpOperand &use, const Facts &facts, Usage &usage) {
  Operation *op = use.getOwner();
  if (op->getNumResults() != 1 || !isRankedArray(op->getResult(0).getType()))
    return;
  if (llvm::count_if(op->getOperandTypes(), isRankedArray) == 1)
    return addUses(op->getResult(0), facts, usage);
  auto own = cast<ShapedType>(use.get().getType()),
       result = cast<ShapedType>(op->getResult(0).getType());
  bool isElementwise = op->hasTrait<OpTrait::Elementwise>() ||
                       op->hasTrait<OpTrait::ResultsBroadcastableShape>();
  if (isElementwise)
    return addElementwiseUse(op, op, facts, usage);
  if (!own.hasRank() || own.getRank() < 2 || result.getRank() < 2)
    return;
  usage.fanIn =
      std::max<int64_t>(staticElementsOf(own.getShape()) /
                            staticElementsOf(result.getShape().back()),
                        1);
  usage.isFirstFactor = use.getOperandNumber() == 0;
}

static void addUses(Value value, const Facts &facts, Usage &usage) {
  if (!isShaped(value.getType()))
    return;
  for (OpOperand &use : value.getUses()) {
    Operation *user = use.getOwner();
    auto filling = dyn_cast<DestinationStyleOpInterface>(user);
    auto call = dyn_cast<CallOpInterface>(user);
    auto callee =
        call ? dyn_cast_if_present<FunctionOpInterface>(call.resolveCallable())
             : nullptr;
    if (auto structured = dyn_cast<linalg::LinalgOp>(user))
      addStructuredUse(structured, use, facts, usage);
    else if (filling && filling.isDpsInit(&use))
      usage.isAccumulator = true;
    // Only a constant is followed into a callee, since calls may recurse.
    else if (callee && !callee.isExternal() && value.getDefiningOp() &&
             value.getDefiningOp()->getNumOperands() == 0)
      addUses(callee.getArgument(use.getOperandNumber() -
                                 call.getArgOperands().getBeginOperandIndex()),
              facts, usage);
    else if (!filling && !call)
      addOpaqueUse(use, facts, usage);
  }
}

/// Of a constant or a global.
static Usage usageOf(Operation *op, const Facts &facts) {
  SmallVector<Operation *> sources = {op};
  if (isa<SymbolOpInterface>(op))
    if (auto uses = SymbolTable::getSymbolUses(op, op->getParentOp()))
      for (const SymbolTable::SymbolUse &use : *uses)
        sources.push_back(use.getUser());
  Usage usage;
  for (Operation *source : sources)
    for (Value result : source->getResults())
      addUses(result, facts, usage);
  return usage;
}

static bool isElided(Attribute value) {
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  return resource && !resource.getRawHandle().getBlob();
}

static double splatOf(ElementsAttr value) {
  return arrayOf(value.getSplatValue<Attribute>())->number(0);
}

static bool isLargeSplat(ElementsAttr value) {
  constexpr int64_t leastElements = 16;
  return isa<DenseIntOrFPElementsAttr>(value) && value.isSplat() &&
         value.getNumElements() >= leastElements;
}

static bool isPlaceholder(const Weight &weight) {
  if (isElided(weight.value))
    return true;
  Type element = weight.value.getElementType();
  const Usage &usage = weight.usage;
  // Wider integers are as likely to be indices.
  if (!isa<FloatType>(element))
    return usage.fanIn && (element.isInteger(8) || element.isInteger(16));
  double value = splatOf(weight.value);
  bool isNeutral = value == 0 && (usage.isAccumulator || usage.isThreshold);
  return usage.fanIn || (std::isfinite(value) && !isNeutral);
}

static SmallVector<Weight> findWeights(ModuleOp module, const Facts &facts) {
  SmallVector<Weight> weights;
  module.walk([&](Operation *op) {
    if (!op->hasTrait<OpTrait::ConstantLike>() && !isa<SymbolOpInterface>(op))
      return;
    for (NamedAttribute attribute : op->getAttrDictionary()) {
      auto value = dyn_cast<ElementsAttr>(attribute.getValue());
      bool holdsNumbers = value && isa<TensorType>(value.getType()) &&
                          value.getElementType().isIntOrIndexOrFloat() &&
                          ArrayType::of(value.getType());
      if (!holdsNumbers || !(isElided(value) || isLargeSplat(value)))
        continue;
      if (Weight weight{op, attribute.getName(), value, usageOf(op, facts)};
          isPlaceholder(weight))
        weights.push_back(weight);
    }
  });
  return weights;
}

bool hasPlaceholderWeights(ModuleOp module, const Facts &facts) {
  return !findWeights(module, facts).empty();
}

static void fill(Array &array, Range range, uint64_t seed, uint64_t stream) {
  bool isInteger = !array.scalar.semantics;
  double step = (range.high - range.low + isInteger) * 0x1p-53;
  uint64_t state =
      (seed * 0x2545F4914F6CDD1D + stream + 1) * 0xD1B54A32D192ED03;
  for (size_t position = 0, size = array.size(); position < size; ++position) {
    // SplitMix64, but for its last step, which moves only low bits.
    uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    double value = range.low + step * static_cast<double>(
                                          static_cast<int64_t>(mixed >> 11));
    array.setNumber(position, isInteger ? std::floor(value) : value);
  }
}

/// Its variance is `1 / fanIn`.
static Range rangeOfFactor(int64_t fanIn) {
  double bound = std::sqrt(3.0 / static_cast<double>(fanIn));
  return {-bound, bound};
}

static Range rangeOf(const Weight &weight) {
  std::optional<int64_t> fanIn = weight.usage.fanIn;
  Type element = weight.value.getElementType();
  if (!isa<FloatType>(element))
    return fanIn && element.isInteger(8) ? Range{-4, 4} : Range{0, 1};
  if (fanIn)
    return rangeOfFactor(*fanIn);
  // Placeholders for scales would make the input vanish within a few layers, or
  // overflow. A wider range would have divisors grow the values of a deep
  // model.
  bool isScale = weight.usage.isScale && !weight.usage.isThreshold;
  double value = isElided(weight.value) || isScale ? 1 : splatOf(weight.value);
  return value == 0 ? Range{0, 0.125} : Range{0.75 * value, 1.25 * value};
}

void drawWeights(ModuleOp module, const Facts &facts, uint64_t seed) {
  for (auto [position, weight] : llvm::enumerate(findWeights(module, facts))) {
    ShapedType type = weight.value.getShapedType();
    Array array(type.getElementType(), type.getShape());
    fill(array, rangeOf(weight), seed, position);
    weight.op->setAttr(weight.name, attributeOf(array, type));
  }
}

namespace {
struct Plan {
  /// Every dynamic size, since open functions need their sizes to agree.
  int64_t size;
  /// Integers that are no elements: extents, indices or strides.
  int64_t scalar;
  bool isPositive;
  /// Of floats that are no weights.
  double scale = 1;
};
} // namespace

// The last reaches the limits of clamps, and leaves a remainder of any tile.
static constexpr Plan plans[] = {
    {16, 16, false}, {32, 32, true}, {64, 1, true}, {37, 37, false, 8}};

static Range rangeOfInput(const Array &array, Type type, const Usage &usage,
                          Plan plan) {
  if (!array.scalar.semantics && !isa<ShapedType>(type))
    return {static_cast<double>(plan.scalar), static_cast<double>(plan.scalar)};
  // Wider integers are as likely to be indices.
  bool isQuantized = array.scalar.width == 8 || array.scalar.width == 16;
  if (!array.scalar.semantics && isQuantized && !plan.isPositive)
    return {-128, 127};
  if (!array.scalar.semantics)
    return {static_cast<double>(plan.isPositive), 3};
  if (usage.fanIn && !usage.isFirstFactor)
    return rangeOfFactor(*usage.fanIn);
  if (plan.isPositive)
    return {0.5, 1.5};
  double bound = plan.scale * rangeOfFactor(1).high;
  return {-bound, bound};
}

static Shape sizesFor(const ArrayType &type, Plan plan) {
  Shape sizes = type.outer.value_or(Shape(2, plan.size));
  llvm::replace(sizes, ShapedType::kDynamic, plan.size);
  return sizes;
}

std::optional<Arrays> drawArrays(FunctionOpInterface entry, uint64_t seed,
                                 unsigned attempt) {
  constexpr uint64_t streamsPerAttempt = 1 << 20;
  Plan plan = plans[attempt % std::size(plans)];
  Arrays inputs;
  for (BlockArgument argument : entry.getArguments()) {
    Usage usage;
    addUses(argument, Facts(), usage);
    for (Type leaf : leavesOf(argument.getType())) {
      std::optional<ArrayType> type = ArrayType::of(leaf);
      if (!type)
        return std::nullopt;
      Array &array = inputs.emplace_back(type->make(sizesFor(*type, plan)));
      fill(array, rangeOfInput(array, leaf, usage, plan), seed,
           (attempt + 1) * streamsPerAttempt + inputs.size());
    }
  }
  return inputs;
}

uint64_t bytesOfInputs(FunctionOpInterface entry) {
  uint64_t bytes = 0;
  for (Type leaf : leavesOf(entry.getArgumentTypes()))
    if (std::optional<ArrayType> type = ArrayType::of(leaf))
      bytes = llvm::SaturatingMultiplyAdd<uint64_t>(
          staticElementsOf(sizesFor(*type, plans[0])), type->elementBytes(),
          bytes);
  return bytes;
}

} // namespace assay
