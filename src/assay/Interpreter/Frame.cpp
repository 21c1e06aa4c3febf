#include "assay/Interpreter/Frame.h"

#include "assay/Interpreter/Tracker.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay {

/// Many verifiers let an op through whose operands cannot give the sizes that
/// its result's type has, and passes take that type at its word.
static bool contradicts(const Datum &value, Type type) {
  if (!value.object || !isa<RankedTensorType, VectorType, MemRefType>(type))
    return false;
  ArrayRef<int64_t> sizes =
      isa<MemRefType>(type) ? value.view().sizes : value.aggregate().shape;
  return failed(
      verifyCompatibleShape(sizes, cast<ShapedType>(type).getShape()));
}

bool Frame::set(Value result, std::optional<Datum> value) {
  if (!value)
    return false;
  if (contradicts(*value, result.getType()))
    return machine.undefined(Hazard::SizeMismatch,
                             "a result does not have the sizes of its type");
  (*this)[result] = std::move(*value);
  return true;
}

void Frame::assign(ArrayRef<Slot> to, ArrayRef<Datum> values) {
  for (auto [slot, value] : llvm::zip(to, values))
    (*this)[slot] = value;
}

void Frame::passMany(ArrayRef<Slot> to, ArrayRef<Slot> from) {
  // Two values are the commonest case, and need no list.
  if (to.size() == 2) {
    Datum first = take(from[0]);
    (*this)[to[1]] = take(from[1]);
    (*this)[to[0]] = std::move(first);
    return;
  }
  SmallVector<Datum, 16> values;
  for (Slot slot : from)
    values.push_back(take(slot));
  for (auto [slot, value] : llvm::zip(to, values))
    (*this)[slot] = std::move(value);
}

/// A tensor that bad operands give has no elements to use, whatever its type
/// says, just as the view that it bufferizes to has none.
static Datum badValueOf(Machine &machine, Type type) {
  if (auto tuple = dyn_cast<TupleType>(type)) {
    std::vector<Datum> fields;
    for (Type field : tuple.getTypes())
      fields.push_back(badValueOf(machine, field));
    return Datum::ofFields(std::move(fields));
  }
  if (!isa<TensorType>(type))
    return machine.poisonOf(type);
  machine.madeBadTensor = true;
  return Datum::poison();
}

bool Frame::poison(Operation *op) {
  for (Value result : op->getResults())
    (*this)[result] = op->getNumOperands() > 0
                          ? badValueOf(machine, result.getType())
                          : machine.poisonOf(result.getType());
  return !machine.fault;
}

static void signExtend(Datum &value, unsigned width) {
  // A term would not be wrapped with its bits.
  if (isSymbolic(value))
    value.object = nullptr;
  if (!value.object) {
    value.bits = llvm::SignExtend64(value.bits, width);
    return;
  }
  for (Datum &element : value.ownAggregate().elements)
    signExtend(element, width);
}

void Frame::wrapIndices(ValueRange values) {
  for (Value value : values)
    if (!isa<BaseMemRefType>(value.getType()) &&
        getElementTypeOrSelf(value).isIndex())
      signExtend((*this)[value], code.indexWidth());
}

bool Frame::indices(ArrayRef<Slot> from, Shape &values) {
  for (Slot slot : from) {
    const Datum &index = (*this)[slot];
    if (!machine.steer(index, "an index"))
      return false;
    values.push_back(index.index());
  }
  return true;
}

Shape Frame::integers(ArrayRef<OpFoldResult> mixed) {
  Shape values;
  for (OpFoldResult one : mixed) {
    auto value = dyn_cast<Value>(one);
    values.push_back(value ? (*this)[value].index()
                           : cast<IntegerAttr>(cast<Attribute>(one)).getInt());
  }
  return values;
}

Shape Frame::integers(ValueRange values) {
  return llvm::map_to_vector<4>(
      values, [&](Value value) { return (*this)[value].index(); });
}

std::optional<Shape> Frame::shape(ShapedType type, ValueRange dynamic) {
  Shape given, sizes(type.getShape());
  if (!indices(code[dynamic], given))
    return std::nullopt;
  const int64_t *next = given.begin();
  for (int64_t &size : sizes)
    if (ShapedType::isDynamic(size) && next != given.end())
      size = *next++;
  return sizes;
}

const View *Frame::view(Slot slot) {
  const Datum &datum = (*this)[slot];
  if (datum.object)
    return &datum.view();
  machine.undefined(Hazard::PoisonUse,
                    "use of a poison memref, as from a bad cast or view");
  return nullptr;
}

const Aggregate *Frame::tensor(Slot slot) {
  const Datum &datum = (*this)[slot];
  if (datum.object)
    return &datum.aggregate();
  machine.undefined(Hazard::PoisonUse,
                    "use of a poison tensor, as from a bad cast or slice");
  return nullptr;
}

const Format &Frame::elementFormat(Value value) {
  return code.format(cast<ShapedType>(value.getType()).getElementType());
}

const DecodedBlock *Frame::run(const DecodedBlock &entry) {
  Tracker *tracker = Tracker::active;
  for (const DecodedBlock *block = &entry;;) {
    if (!machine.spend(block->instructions.size() + 1))
      return nullptr;
    for (const auto &[step, op] : block->instructions) {
      if (LLVM_UNLIKELY(tracker) ? tracker->run(step, op, *this) : step(*this))
        continue;
      machine.fault->blame(op);
      return nullptr;
    }
    if (!next)
      return block;
    block = std::exchange(next, nullptr);
  }
}

std::optional<Datum> Frame::evaluate(Region &region,
                                     ArrayRef<Datum> arguments) {
  const DecodedBlock &body = code.body(region);
  assign(body.arguments, arguments);
  const DecodedBlock *last = run(body);
  if (!last)
    return std::nullopt;
  return last->yielded.empty() ? Datum() : take(last->yielded[0]);
}

} // namespace assay
