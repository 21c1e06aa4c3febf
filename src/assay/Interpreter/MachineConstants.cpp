// Values that come from types and attributes: constants, poison and globals.

#include "assay/Interpreter/Semantics.h"
#include "mlir/IR/DialectResourceBlobManager.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

std::optional<Datum> Machine::makeAggregate(ArrayRef<int64_t> shape,
                                            const Datum &fill) {
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; })) {
    undefined(Hazard::NegativeSize, "negative size in " + formatIndices(shape));
    return std::nullopt;
  }
  uint64_t count = elementCount(shape).value_or(INT64_MAX);
  if (!reserve(llvm::SaturatingMultiply(count, sizeof(Datum))) || !spend(count))
    return std::nullopt;
  return Datum::ofAggregate(shape, std::vector<Datum>(count, fill));
}

Datum Machine::poisonOf(Type type) {
  if (auto tuple = dyn_cast<TupleType>(type)) {
    std::vector<Datum> fields;
    for (Type field : tuple.getTypes())
      fields.push_back(poisonOf(field));
    return Datum::ofFields(std::move(fields));
  }
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (tensor && tensor.hasStaticShape())
    return makeAggregate(tensor.getShape(), poisonOf(tensor.getElementType()))
        .value_or(Datum::poison());
  return program.formats[type].filledWith(Datum::poison());
}

/// The data of a resource as a dense attribute; null if it has been elided.
static DenseElementsAttr loadResource(DenseResourceElementsAttr resource) {
  const AsmResourceBlob *blob = resource.getRawHandle().getBlob();
  bool isSplat = false;
  if (!blob || !DenseElementsAttr::isValidRawBuffer(resource.getType(),
                                                    blob->getData(), isSplat))
    return nullptr;
  return DenseElementsAttr::getFromRawBuffer(resource.getType(),
                                             blob->getData());
}

static std::optional<Datum> denseConstant(Machine &machine,
                                          DenseElementsAttr dense) {
  Type element = dense.getElementType();
  auto first = dense.empty()
                   ? Datum()
                   : machine.constant(*dense.value_begin<Attribute>(), element);
  auto result = first
                    ? machine.makeAggregate(dense.getType().getShape(), *first)
                    : std::nullopt;
  if (!result || dense.isSplat())
    return result;
  auto next = result->ownAggregate().elements.begin();
  if (isa<FloatType>(element))
    for (const APFloat &value : dense.getValues<APFloat>())
      *next++ = Datum::ofInteger(value.bitcastToAPInt());
  else if (element.isIntOrIndex())
    for (const APInt &value : dense.getValues<APInt>())
      *next++ = Datum::ofInteger(value);
  else
    for (Attribute value : dense.getValues<Attribute>())
      *next++ = *machine.constant(value, element);
  return result;
}

static std::optional<Datum> sparseConstant(Machine &machine,
                                           SparseElementsAttr sparse) {
  Type element = sparse.getElementType();
  auto result = machine.makeAggregate(
      sparse.getType().getShape(),
      machine.program.formats[element].filledWith(Datum()));
  auto values = denseConstant(machine, sparse.getValues());
  if (!result || !values)
    return std::nullopt;
  // Of two values for one place, the first counts.
  Aggregate &tensor = result->ownAggregate();
  ArrayRef<Datum> given = values->aggregate().elements;
  auto indices = llvm::to_vector(sparse.getIndices().getValues<int64_t>());
  size_t rank = tensor.shape.size();
  for (size_t i = given.size(); i-- > 0;)
    if (auto place =
            linearize(ArrayRef(indices).slice(i * rank, rank), tensor.shape))
      tensor.elements[*place] = given[i];
  return result;
}

/// Arranges consecutive `scalars` as a value of `format`.
static Datum nest(const Format &format, ArrayRef<Datum> &scalars) {
  if (format.kind == Format::Scalar || format.kind == Format::Boxed)
    return scalars.empty() ? Datum::poison() : scalars.consume_front();
  std::vector<Datum> fields(*elementCount(format.shape));
  for (auto [i, field] : llvm::enumerate(fields))
    field = nest(format.field(i), scalars);
  return Datum::ofAggregate(format.shape, std::move(fields));
}

static void flatten(const Datum &datum, std::vector<Datum> &scalars) {
  auto *fields = dynamic_cast<const Aggregate *>(datum.object.get());
  if (!fields)
    return scalars.push_back(datum);
  for (const Datum &field : fields->elements)
    flatten(field, scalars);
}

Datum regroup(const Datum &datum, const Format &format) {
  std::vector<Datum> scalars;
  flatten(datum, scalars);
  ArrayRef<Datum> rest = scalars;
  return nest(format, rest);
}

static std::optional<Datum> listConstant(Machine &machine, ArrayAttr list,
                                         const Format &format) {
  std::vector<Datum> fields;
  for (Attribute field : list) {
    auto typed = dyn_cast<TypedAttr>(field);
    auto value = machine.constant(
        field, typed ? typed.getType() : NoneType::get(list.getContext()));
    if (!value)
      return std::nullopt;
    fields.push_back(*value);
  }
  Datum value = Datum::ofFields(std::move(fields));
  return format.kind == Format::Scalar ? value : regroup(value, format);
}

static Datum integerConstant(IntegerAttr integer, unsigned width) {
  Type type = integer.getType();
  bool isUnsigned = type.isUnsignedInteger() || type.isSignlessInteger(1);
  return Datum::ofInteger(isUnsigned ? integer.getValue().zextOrTrunc(width)
                                     : integer.getValue().sextOrTrunc(width));
}

std::optional<Datum> Machine::constant(Attribute attribute, Type type) {
  ScalarType scalar = ScalarType::of(type);
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return integerConstant(integer, scalar.width);
  if (auto real = dyn_cast<FloatAttr>(attribute)) {
    // The parser takes a sign for a format that has none.
    if (real.getValue().isNegative() &&
        !APFloat::semanticsHasSignedRepr(real.getValue().getSemantics()))
      return Datum::poison();
    if (scalar.semantics && real.getType() != type)
      return Datum::ofFloat(real.getValueAsDouble(), scalar);
    return Datum::ofInteger(real.getValue().bitcastToAPInt());
  }
  if (auto list = dyn_cast<ArrayAttr>(attribute))
    return listConstant(*this, list, program.formats[type]);
  if (auto text = dyn_cast<StringAttr>(attribute)) {
    std::vector<Datum> bytes;
    for (uint8_t byte : text.getValue())
      bytes.push_back(Datum::ofIndex(byte));
    return Datum::ofFields(std::move(bytes));
  }

  if (auto sparse = dyn_cast<SparseElementsAttr>(attribute);
      sparse && sparse.getType() == type &&
      !isa<DenseStringElementsAttr>(sparse.getValues()))
    return sparseConstant(*this, sparse);

  auto dense = dyn_cast<DenseElementsAttr>(attribute);
  if (auto resource = dyn_cast<DenseResourceElementsAttr>(attribute)) {
    dense = loadResource(resource);
    if (!dense) {
      unsupported("a constant whose data was elided; print the module without "
                  "--mlir-elide-elementsattrs-if-larger",
                  DenseResourceElementsAttr::name);
      return std::nullopt;
    }
  }
  if (!dense || isa<DenseStringElementsAttr>(dense)) {
    StringRef name = attribute.getAbstractAttribute().getName();
    unsupported("a constant of " + name, name);
    return std::nullopt;
  }
  auto value = denseConstant(*this, dense);
  if (!value || isa<TensorType, BaseMemRefType>(type) ||
      type == dense.getType())
    return value;
  return regroup(*value, program.formats[type]);
}

/// Sets each scalar of `value` from the next number of a sequence.
static void fillDeclared(Datum &value, const Format &format, uint64_t &state) {
  if (value.object) {
    for (auto [i, field] : llvm::enumerate(value.ownAggregate().elements))
      fillDeclared(field, format.field(i), state);
    return;
  }
  state = state * 6364136223846793005 + 1442695040888963407;
  uint64_t number = 1 + (state >> 58);
  ScalarType type = format.scalar;
  // Lowering makes integers of the narrowest floats, which must keep their
  // bits.
  if (type.semantics && type.width > 8)
    value = Datum::ofFloat(static_cast<double>(number) / 32, type);
  else
    value = Datum::ofInteger(APInt(64, number).zextOrTrunc(type.width));
}

Datum Machine::declaredValue(StringRef name, Datum blank,
                             const Format &format) const {
  uint64_t state = llvm::xxh3_64bits(name) + globalSeed;
  fillDeclared(blank, format, state);
  return blank;
}

std::optional<uint64_t> Machine::setUpGlobal(Operation *global) {
  if (isa<FunctionOpInterface>(global))
    return allocate(0, 16, Allocation::Function, global);
  StringRef name = global->getName().getStringRef();
  const Semantics::Row *row = program.semantics().rowOf(global);
  if (!row || !row->setUp) {
    unsupported("the address of " + name, name);
    return std::nullopt;
  }
  if (StringRef refused = row->refusedOn(global); !refused.empty()) {
    unsupported(name + " with " + refused, refused);
    return std::nullopt;
  }
  return row->setUp(global, *this);
}

std::optional<uint64_t> Machine::addressOf(Operation *symbol) {
  auto [entry, isNew] = symbolAddresses.try_emplace(symbol, 0);
  if (!isNew && entry->second)
    return entry->second;
  if (!isNew) {
    unsupported("a global that refers to itself");
    return std::nullopt;
  }
  // A global exists before the run starts, and a tensor constant that is
  // bufferized to one costs no fuel. So its set-up has fuel of its own, and
  // breaks no promise of the function that happens to use it first.
  llvm::SaveAndRestore spent(steps, uint64_t(0));
  llvm::SaveAndRestore fuel(budget.steps, budget.bytes);
  llvm::SaveAndRestore unwatched(watchers, {});
  auto address = setUpGlobal(symbol);
  if (address)
    symbolAddresses[symbol] = *address;
  return address;
}

} // namespace assay
