#include "assay/Execute/Corners.h"

#include "assay/Execute/Rewrite.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Matchers.h"
#include "llvm/ADT/StableHashing.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace assay {

namespace {
/// What a signal is about, beside its op.
enum Aspect : uint64_t {
  Element,
  Rank,
  Size,
  Layout,
  Attr,
  Producer,
  Constant
};

struct CornerList {
  void add(Aspect aspect, uint64_t detail) {
    signals.push_back(llvm::stable_hash_combine(op, aspect, detail));
  }
  void addType(Type type);
  void addOp(Operation *operation);

  Signals &signals;
  uint64_t op;
};
} // namespace

/// Tells apart negative, zero, one and more.
static uint64_t classOfNumber(int64_t number) {
  return std::clamp<int64_t>(number, -1, 2) + 1;
}

/// A number that attributes of one kind have in common.
static uint64_t classOfAttribute(Attribute attribute) {
  if (std::string choice = choiceOf(attribute); !choice.empty())
    return llvm::xxh3_64bits(choice);
  return llvm::TypeSwitch<Attribute, uint64_t>(attribute)
      .Case([](IntegerAttr number) { return number.getValue().isNegative(); })
      .Case([](FloatAttr number) {
        return 2 * number.getValue().getCategory() +
               number.getValue().isNegative();
      })
      .Case([](DenseElementsAttr elements) {
        return elements.isSplat()
                   ? classOfAttribute(elements.getSplatValue<Attribute>())
                   : 9;
      })
      .Case([](AffineMapAttr attr) {
        AffineMap map = attr.getValue();
        return map.isIdentity() + map.isPermutation() +
               map.isProjectedPermutation();
      })
      .Case([](DenseI64ArrayAttr numbers) {
        uint64_t classes = 0;
        for (int64_t number : numbers.asArrayRef())
          classes |= 1 << classOfNumber(number);
        return classes;
      })
      .Case([](ArrayAttr array) {
        uint64_t classes = 0;
        for (Attribute element : array)
          classes |= 1 << classOfAttribute(element) % 16;
        return classes;
      })
      .Default([](Attribute) { return 0; });
}

void CornerList::addType(Type type) {
  if (auto shaped = dyn_cast<ShapedType>(type)) {
    type = shaped.getElementType();
    add(Rank, shaped.hasRank() ? shaped.getRank() : -1);
    for (int64_t size :
         shaped.hasRank() ? shaped.getShape() : ArrayRef<int64_t>())
      add(Size, classOfNumber(size));
    if (auto buffer = dyn_cast<MemRefType>(shaped))
      add(Layout, isa<StridedLayoutAttr>(buffer.getLayout())
                      ? 4
                      : buffer.getLayout().isIdentity());
    if (auto vector = dyn_cast<VectorType>(shaped))
      add(Layout, 2 + vector.isScalable());
    if (isa<TensorType>(shaped))
      add(Layout, 5);
  }
  add(Element, llvm::xxh3_64bits(type.getAbstractType().getName()) +
                   (type.isIntOrFloat() ? type.getIntOrFloatBitWidth() : 0));
}

void CornerList::addOp(Operation *operation) {
  for (Type type : operation->getResultTypes())
    addType(type);
  for (auto [position, operand] : llvm::enumerate(operation->getOperands())) {
    addType(operand.getType());
    Attribute constant;
    if (matchPattern(operand, m_Constant(&constant)))
      add(Constant, classOfAttribute(constant) * 31 + position);
    else if (Operation *producer = operand.getDefiningOp())
      add(Producer, llvm::xxh3_64bits(producer->getName().getStringRef()));
  }
  for (StringAttr key : operation->getName().getAttributeNames())
    if (Attribute value = operation->getAttr(key))
      add(Attr, llvm::xxh3_64bits(key.getValue()) + classOfAttribute(value));
}

static Signals cornersOf(ModuleOp module,
                         function_ref<bool(StringRef)> counts) {
  Signals signals;
  module.walk([&](Operation *op) {
    StringRef name = op->getName().getStringRef();
    if (!counts(name))
      return;
    CornerList{signals, llvm::xxh3_64bits(name)}.addOp(op);
    // What a pass makes of one of these on tensors, say, it makes of them all.
    if (op->hasTrait<OpTrait::Elementwise>() && op->getNumResults() > 0)
      CornerList{signals,
                 llvm::xxh3_64bits(op->getName().getDialectNamespace())}
          .addType(op->getResult(0).getType());
  });
  llvm::sort(signals);
  signals.erase(llvm::unique(signals), signals.end());
  return signals;
}

Signals cornersOf(ModuleOp module, const std::set<std::string> &ops) {
  return cornersOf(module,
                   [&](StringRef name) { return ops.contains(name.str()); });
}

Signals cornersOf(ModuleOp module) {
  return cornersOf(module, [](StringRef) { return true; });
}

} // namespace assay
