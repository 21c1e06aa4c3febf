// Carries values across a bridge, in both directions.

#include "assay/Check/Bridge.h"

#include "assay/Interpreter/AffineCode.h"
#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Frame.h"
#include "assay/Interpreter/Tracker.h"

using namespace mlir;

namespace assay {

static std::shared_ptr<AffineCode> layoutOf(const Passage &passage) {
  return std::make_shared<AffineCode>(
      cast<MemRefType>(passage.original).getLayout().getAffineMap());
}

/// `buffer`, a normal form, as the original would index it.
static View throughLayout(View buffer, const Passage &passage,
                          ArrayRef<int64_t> sizes) {
  buffer.layout = layoutOf(passage);
  buffer.sizes.assign(sizes.begin(), sizes.end());
  return buffer;
}

/// The sizes of the buffer that holds a leaf of `sizes`.
static std::optional<Shape>
bufferSizes(Machine &machine, const Passage &passage, ArrayRef<int64_t> sizes) {
  std::optional<Shape> shape = Shape(sizes);
  if (passage.isNormalized)
    shape = layoutOf(passage)->boundingBox(sizes, {});
  if (!shape || (passage.buffer.hasRank() &&
                 passage.buffer.getRank() != std::ssize(*shape))) {
    machine.unsupported("an input that the new signature cannot take");
    return std::nullopt;
  }
  if (passage.isNormalized)
    for (auto [size, declared] : llvm::zip(*shape, passage.buffer.getShape()))
      size = ShapedType::isDynamic(declared) ? size : declared;
  return shape;
}

/// A value of type `from`, as one of type `to`.
static Datum convertValue(Machine &machine, const Datum &value, Type from,
                          Type to) {
  if (from == to || isShaped(from) || !isObservable(from))
    return value;
  if (!from.isIntOrIndex())
    return regroup(value, machine.program.formats[to]);
  return resized(value, ScalarType::of(from).width, ScalarType::of(to).width);
}

/// A tensor takes the fuel to cross that its buffer would, or a large one would
/// make the bufferized function seem to hang.
static bool payForTensor(Machine &machine, Type type, const Datum &value) {
  return !isa<TensorType>(type) || !value.object ||
         machine.spend(value.aggregate().elements.size());
}

static std::optional<View> placeBuffer(Machine &machine, BaseMemRefType type,
                                       ArrayRef<int64_t> shape,
                                       const Placement &where) {
  auto buffer =
      where.alignment
          ? allocateAnyBuffer(machine, type, shape, where.alignment, where.kind,
                              nullptr)
          : allocateAnyBuffer(machine, type, shape, where.kind, nullptr);
  if (buffer && where.within) {
    buffer->allocated = where.within->allocated;
    buffer->aligned = where.within->aligned;
  }
  return buffer;
}

bool Bridge::encode(Machine &machine, const Passage &passage, const Datum &leaf,
                    const Placement &where, Data &actual,
                    std::optional<View> *view) const {
  if (passage.form == Passage::Dropped || passage.isMerged)
    return true;
  Type type = (passage.isReturned ? resultTypes : argumentTypes)[passage.first];
  Datum &place = actual[passage.first];
  if (passage.form == Passage::Value) {
    place = convertValue(machine, leaf, passage.original, type);
    if (passage.original.isIndex() &&
        convertValue(machine, place, type, passage.original).bits != leaf.bits)
      return machine.unsupported("an index that the new width cannot hold");
    return payForTensor(machine, type, leaf);
  }

  const Shape &sizes = leaf.aggregate().shape;
  auto shape = bufferSizes(machine, passage, sizes);
  auto buffer = shape ? placeBuffer(machine, passage.buffer, *shape, where)
                      : std::nullopt;
  if (!buffer)
    return false;
  View logical =
      passage.isNormalized ? throughLayout(*buffer, passage, sizes) : *buffer;
  if (!writeBuffer(machine, logical,
                   machine.program.formats[passage.buffer.getElementType()],
                   leaf))
    return false;
  if (view)
    view->emplace(std::move(logical));
  if (passage.form != Passage::Descriptor) {
    place = passage.form == Passage::Buffer ? Datum::ofView(std::move(*buffer))
                                            : Datum::ofIndex(buffer->aligned);
    return true;
  }
  auto fields = toDescriptor(machine, *buffer, passage.buffer,
                             passage.indexWidth, where.kind);
  if (fields && passage.isReturned)
    place = regroup(Datum::ofFields({fields->begin(), fields->end()}),
                    machine.program.formats[type]);
  else if (fields)
    llvm::copy(*fields, &place);
  return fields.has_value();
}

std::optional<Datum> Bridge::decodeView(Machine &machine,
                                        const Passage &passage,
                                        ArrayRef<Datum> actual,
                                        ArrayRef<int64_t> sizes) const {
  std::optional<Datum> buffer = actual[passage.first];
  notice(*buffer);
  if (passage.form == Passage::Descriptor) {
    Data fields;
    for (const Datum &part : actual.slice(passage.first, passage.count))
      forEachScalar(part, [&](const Datum &field) { fields.push_back(field); });
    buffer = fromDescriptor(machine, fields, passage.buffer.hasRank(),
                            passage.indexWidth);
  } else if (passage.form == Passage::BarePointer && !buffer->isPoison()) {
    auto view = layOut(machine, cast<MemRefType>(passage.buffer),
                       passage.buffer.getShape(), {});
    if (!view)
      return std::nullopt;
    view->allocated = view->aligned = buffer->bits;
    buffer = Datum::ofView(std::move(*view));
  }
  if (!buffer || buffer->isPoison() || !passage.isNormalized)
    return buffer;
  auto original = cast<MemRefType>(passage.original);
  if (original.hasStaticShape())
    sizes = original.getShape();
  if (std::ssize(sizes) != original.getRank()) {
    machine.unsupported("a normalized buffer of unknown size");
    return std::nullopt;
  }
  return Datum::ofView(throughLayout(buffer->view(), passage, sizes));
}

std::optional<Datum> Bridge::decode(Machine &machine, const Passage &passage,
                                    ArrayRef<Datum> actual,
                                    ArrayRef<int64_t> sizes) const {
  if (passage.form == Passage::Dropped || !isObservable(passage.original))
    return Datum();
  if (passage.form == Passage::Value) {
    const Datum &value = actual[passage.first];
    if (!payForTensor(machine, passage.original, value))
      return std::nullopt;
    if (!passage.original.isIndex())
      return isa<VectorType>(passage.original)
                 ? regroup(value, machine.program.formats[passage.original])
                 : value;
    return resized(value, passage.indexWidth, 64);
  }
  auto buffer = decodeView(machine, passage, actual, sizes);
  if (!buffer || buffer->isPoison())
    return buffer;
  return readBuffer(machine, buffer->view(),
                    machine.program.formats[passage.buffer.getElementType()]);
}

Data Bridge::unpackResults(ArrayRef<Datum> returned) const {
  if (isPacked)
    return Data(ArrayRef(returned[0].aggregate().elements));
  return toLeaves(FunctionOpInterface(function).getResultTypes(), returned);
}

Data Bridge::packResults(ArrayRef<Datum> leaves) const {
  if (isPacked)
    return {Datum::ofFields(leaves.vec())};
  return fromLeaves(FunctionOpInterface(function).getResultTypes(), leaves);
}

} // namespace assay
