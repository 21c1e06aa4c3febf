// Finds and makes the operands of a kernel's ops.

#include "assay/Generator/KernelWriter.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;

namespace assay::gen {

/// The extents that an argument of `type` has.
static Shape nominalExtents(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  Shape extents;
  if (shaped && shaped.hasRank())
    extents.assign(shaped.getShape().begin(), shaped.getShape().end());
  llvm::replace(extents, ShapedType::kDynamic, nominalSize);
  return extents;
}

Known &KernelWriter::know(Value value) {
  for (Known &one : llvm::reverse(known))
    if (one.value == value)
      return one;
  return known.emplace_back(Known{value, nominalExtents(value.getType())});
}

Shape KernelWriter::extentsOf(Value value) const {
  for (const Known &one : llvm::reverse(known))
    if (one.value == value)
      return one.extents;
  return nominalExtents(value.getType());
}

Value KernelWriter::setExtents(Value value, ArrayRef<int64_t> extents) {
  know(value).extents = Shape(extents);
  return value;
}

Value KernelWriter::setSpan(Value value, Span span) {
  know(value).span = span;
  return value;
}

void KernelWriter::forget(Value value) {
  llvm::erase_if(known, [&](const Known &one) { return one.value == value; });
}

/// The results of an op are known while its regions are still being written.
bool KernelWriter::isVisible(Value value) const {
  Operation *op = value.getDefiningOp();
  return !(op && op->isAncestor(block->getParentOp())) &&
         llvm::any_of(known,
                      [&](const Known &one) { return one.value == value; });
}

static bool hasWantedShape(ShapedType type, const Want &want) {
  if (!type.hasRank())
    return want.mayBeUnranked;
  auto vector = dyn_cast<VectorType>(type);
  auto buffer = dyn_cast<MemRefType>(type);
  bool isStatic = type.hasStaticShape() && !(vector && vector.isScalable());
  if ((want.isStatic && !isStatic) ||
      (want.isDense && buffer && !buffer.getLayout().isIdentity()))
    return false;
  if (want.extents)
    return !vector || isStatic;
  return type.getRank() >= want.minRank && type.getRank() <= want.maxRank;
}

bool KernelWriter::fits(Value value, const Want &want) const {
  Type type = value.getType();
  if (want.extents && extentsOf(value) != *want.extents)
    return false;
  if (want.type)
    return type == want.type;
  bool hasElement = want.element ? getElementTypeOrSelf(type) == want.element
                                 : (elementOf(type) & want.elements) != 0;
  auto shaped = dyn_cast<ShapedType>(type);
  return hasElement && (holderOf(type) & want.holders) &&
         (!shaped || hasWantedShape(shaped, want));
}

Value KernelWriter::find(const Want &want) {
  Values candidates;
  for (const Known &one : llvm::reverse(known))
    if (fits(one.value, want) && isVisible(one.value))
      candidates.push_back(one.value);
  if (candidates.empty())
    return nullptr;
  return chance(70) ? source.among(candidates) : candidates.front();
}

Value KernelWriter::argument(Type type) {
  return know(entry->addArgument(type, root.getLoc())).value;
}

Value KernelWriter::constant(Attribute value, Type type) {
  for (KernelConstant make : rules().constantsFor(dialectOf(step.name)))
    if (Value made = make(*this, value, type))
      return made;
  reject();
  return argument(type);
}

Value KernelWriter::drawConstant(Type type) {
  // A chain of suppliers can ask for an operand of billions of elements.
  constexpr int64_t mostElements = 1 << 22;
  if (auto shaped = dyn_cast<ShapedType>(type);
      shaped && shaped.hasStaticShape() &&
      shaped.getNumElements() > mostElements)
    return nullptr;
  Attribute value = drawEdgeLiteral(source, type);
  return value ? constant(value, type) : nullptr;
}

Value KernelWriter::supply(Type type, ArrayRef<int64_t> extents) {
  ArrayRef<KernelSupplier> all = rules().suppliersFor(dialectOf(step.name));
  SmallVector<KernelSupplier, 32> left(all);
  Value made;
  while (!left.empty()) {
    std::swap(left[below(left.size())], left.back());
    KernelSupplier supplier = left.pop_back_val();
    bool isMade = attempt({step.name}, [&] {
      made = supplier(*this, type, extents);
      return static_cast<bool>(made);
    });
    if (isMade)
      return setExtents(made, extents);
  }
  return nullptr;
}

/// A constant or an argument, unless only a supplier can make what is wanted.
Value KernelWriter::makeNew(const Want &want) {
  Shape extents;
  Type type = drawType(want, extents);
  bool canBeArgument = elementOf(type) && nominalExtents(type) == extents;
  if (!canBeArgument) {
    if (Value supplied = supply(type, extents))
      return supplied;
    reject();
  } else if (producersLeft > 0 && chance(30)) {
    --producersLeft;
    if (Value supplied = supply(type, extents))
      return supplied;
    ++producersLeft;
  }
  // The operand that the others are fitted to is seldom a constant.
  bool isMain = !want.type && !want.extents && !want.element;
  if (chance(isMain && constantPercent < 90 ? constantPercent / 4
                                            : constantPercent))
    if (Value drawn = drawConstant(type))
      return drawn;
  return setExtents(argument(type), extents);
}

/// `want`, and as much of `hint` as goes with it. Most ops give what they take,
/// so an op whose result is wanted asks for an operand like it.
static Want narrow(Want want, const Want &hint) {
  if (want.type || want.extents || want.element)
    return want;
  unsigned holders = hint.type ? holderOf(hint.type) : hint.holders;
  Type element = hint.type ? getElementTypeOrSelf(hint.type) : hint.element;
  unsigned elements = element ? elementOf(element) : hint.elements;
  bool sharesHolder = want.holders & holders;
  if (sharesHolder)
    want.holders &= holders;
  if (want.elements & elements) {
    want.elements &= elements;
    want.element = element;
  }
  want.isStatic |= hint.isStatic;
  if (hint.minRank <= want.maxRank && hint.maxRank >= want.minRank) {
    want.minRank = std::max(want.minRank, hint.minRank);
    want.maxRank = std::min(want.maxRank, hint.maxRank);
  }
  size_t rank = hint.extents ? hint.extents->size() : 0;
  bool sharesRank =
      hint.extents && rank >= want.minRank && rank <= want.maxRank;
  if (sharesHolder && sharesRank)
    want.extents = hint.extents;
  return want;
}

Value KernelWriter::pick(const Want &given) {
  if (step.pending && fits(step.pending, given) && chance(92))
    return std::exchange(step.pending, nullptr);
  const Want *hint = std::exchange(step.hint, nullptr);
  Want want = hint && chance(90) ? narrow(given, *hint) : given;
  if (producersLeft > 0 && chance(55))
    if (Value produced = produce(want))
      return produced;
  // A region is about its own values, and a buffer is there to be shared.
  bool prefersOld = openBlocks > 0 || want.holders == holder::buffer;
  // Many rewrites ask that two ops have the very same scalar.
  bool isScalar =
      (want.type ? holderOf(want.type) : want.holders) == holder::scalar;
  bool sharesScalars = isScalar && habit("shares scalars", 5) == 4;
  if (chance(prefersOld || sharesScalars ? 65 : 25))
    if (Value old = find(want))
      return old;
  return makeNew(want);
}

Value KernelWriter::pick(Type type) {
  return pick(Want{.extents = nominalExtents(type), .type = type});
}

/// The op that gave `model` once more, on another first operand; or null.
/// Rewrites move such a pair past the op that uses both.
static Value repeatProducer(KernelWriter &k, Value model) {
  Operation *op = model.getDefiningOp();
  if (!op || op->getNumOperands() != 1 || op->getNumResults() != 1 ||
      op->getNumRegions() > 0 || !isMemoryEffectFree(op) || !k.chance(45))
    return nullptr;
  Value operand = k.like(op->getOperand(0));
  Operation *twin = k.builder().clone(*op);
  twin->setOperand(0, operand);
  return k.setExtents(twin->getResult(0), k.extentsOf(model));
}

Value KernelWriter::like(Value model, Type element) {
  if (Value twin = element ? nullptr : repeatProducer(*this, model))
    return twin;
  Type type = model.getType();
  auto shaped = dyn_cast<ShapedType>(type);
  if (element)
    type = shaped ? shaped.clone(element) : element;
  return pick(Want{.extents = extentsOf(model), .type = type});
}

Value KernelWriter::pickShaped(unsigned holder, ArrayRef<int64_t> extents,
                               Type element) {
  return pick(
      Want{.holders = holder, .element = element, .extents = Shape(extents)});
}

} // namespace assay::gen
