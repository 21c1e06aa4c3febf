// What the values of the old body have become.

#include "assay/Transforms/Lowering/BodyLowering.h"

using namespace mlir;

namespace assay::lowering {

/// Visits the offset, sizes and strides of `memref` that `convention` passes.
template <typename DescriptorT, typename Visit>
static void forEachIndexField(DescriptorT &memref, const Descriptor &fixed,
                              Convention convention, Visit visit) {
  auto visitIfPassed = [&](auto &field, IndexValue fixedField) {
    if (convention == Convention::Call || fixedField.is(ShapedType::kDynamic))
      visit(field);
  };
  visitIfPassed(memref.offset, fixed.offset);
  for (size_t dim : llvm::seq(fixed.sizes.size()))
    visitIfPassed(memref.sizes[dim], fixed.sizes[dim]);
  for (size_t dim : llvm::seq(fixed.sizes.size()))
    visitIfPassed(memref.strides[dim], fixed.strides[dim]);
}

IndexValue BodyLowering::getIndex(Value value) {
  auto known = scalars.find(value);
  return known != scalars.end() ? known->second : castFromKept(value);
}

IndexValues BodyLowering::getIndices(ValueRange values) {
  IndexValues indices;
  for (Value value : values)
    indices.push_back(getIndex(value));
  return indices;
}

IndexValues BodyLowering::getIndices(ArrayRef<OpFoldResult> mixed) {
  IndexValues indices;
  for (OpFoldResult item : mixed) {
    if (auto value = dyn_cast<Value>(item))
      indices.push_back(getIndex(value));
    else
      indices.push_back(cast<IntegerAttr>(cast<Attribute>(item)).getInt());
  }
  return indices;
}

const MemRefValue &BodyLowering::getMemRef(Value value) {
  if (const MemRefValue *known = memrefs.lookup(value))
    return *known;
  // Only for now: another use may not be dominated by this one.
  define(value, castFromKept(value));
  const MemRefValue *unpacked = memrefs.lookup(value);
  memrefs.erase(value);
  return *unpacked;
}

const Descriptor &BodyLowering::getRanked(Value value) {
  return getMemRef(value).ranked;
}

UnrankedDescriptor BodyLowering::getUnranked(Value value) {
  const MemRefValue &memref = getMemRef(value);
  if (!memref.rankedType)
    return memref.unranked;
  return emitter.storeOnStack(memref.rankedType, memref.ranked);
}

Descriptor BodyLowering::getPoisonDescriptor(MemRefType type) {
  Value pointer = emitter.getPoison(emitter.getElementPointerType(type));
  IndexValues zeros(type.getRank());
  return {pointer, pointer, 0, zeros, zeros};
}

Descriptor BodyLowering::getAsRanked(Value value, MemRefType type) {
  const MemRefValue &memref = getMemRef(value);
  if (memref.rankedType)
    return memref.rankedType.getRank() == type.getRank()
               ? memref.ranked
               : getPoisonDescriptor(type);
  // A cast to the wrong rank is harmless until its result is used, so it must
  // not read beyond the descriptor.
  Type packed = emitter.convertType(type);
  Value rank = emitter.materialize(memref.unranked.rank);
  Value matches = emitter.create<LLVM::ICmpOp>(
      LLVM::ICmpPredicate::eq, rank, emitter.materialize(type.getRank()));
  Value pointer = emitter.create<LLVM::SelectOp>(
      matches, memref.unranked.pointer, emitter.allocateSlot(packed));
  return emitter.unpack(type, emitter.create<LLVM::LoadOp>(packed, pointer));
}

static Value loadPointer(LLVMEmitter &emitter, Value memref, Value descriptor,
                         int64_t position) {
  Type type =
      emitter.getElementPointerType(cast<BaseMemRefType>(memref.getType()));
  return emitter.create<LLVM::LoadOp>(
      type, emitter.advance(descriptor, type, {position}));
}

Value BodyLowering::getAllocated(Value value) {
  const MemRefValue &memref = getMemRef(value);
  return memref.rankedType
             ? memref.ranked.allocated
             : loadPointer(emitter, value, memref.unranked.pointer, 0);
}

Value BodyLowering::getAligned(Value value) {
  const MemRefValue &memref = getMemRef(value);
  return memref.rankedType
             ? memref.ranked.aligned
             : loadPointer(emitter, value, memref.unranked.pointer, 1);
}

Value BodyLowering::getValue(Value value) {
  if (auto type = dyn_cast<MemRefType>(value.getType()))
    return emitter.pack(type, getRanked(value));
  if (auto type = dyn_cast<UnrankedMemRefType>(value.getType()))
    return emitter.pack(type, getUnranked(value));
  auto type = dyn_cast<VectorType>(value.getType());
  if (!type || !rows.contains(value))
    return emitter.materialize(getIndex(value));
  Value packed = emitter.getPoison(emitter.convertType(type));
  for (auto [number, row] : llvm::enumerate(rows.lookup(value)))
    packed = build.insert(packed, row, locateRow(type.getShape(), number));
  return packed;
}

Value BodyLowering::getRow(Value value, int64_t number) {
  auto type = dyn_cast<VectorType>(value.getType());
  if (!type || type.getRank() < 2)
    return getValue(value);
  if (auto known = rows.find(value); known != rows.end())
    return known->second[number];
  return build.extract(getValue(value), locateRow(type.getShape(), number));
}

Rows BodyLowering::getRows(Value vector) {
  Rows all;
  for (int64_t number :
       llvm::seq(countRows(cast<VectorType>(vector.getType()))))
    all.push_back(getRow(vector, number));
  return all;
}

Lanes BodyLowering::getLanes(Value vector) {
  return {cast<VectorType>(vector.getType()).getShape(), getRows(vector)};
}

void BodyLowering::defineRows(Value vector, ArrayRef<Value> lowered) {
  if (cast<VectorType>(vector.getType()).getRank() < 2)
    scalars[vector] = lowered.front();
  else
    rows[vector] = lowered.copy(rowStorage);
}

void BodyLowering::appendFieldTypes(Type type, Convention convention,
                                    SmallVectorImpl<Type> &types) {
  if (auto ranked = dyn_cast<MemRefType>(type)) {
    Type pointer = emitter.getElementPointerType(ranked);
    if (convention == Convention::Bare)
      return types.push_back(pointer);
    types.append(2, pointer);
    const Descriptor &fixed = emitter.getStaticFields(ranked);
    forEachIndexField(fixed, fixed, convention, [&](IndexValue) {
      types.push_back(emitter.getIndexType());
    });
  } else if (isa<UnrankedMemRefType>(type)) {
    types.append({emitter.getIndexType(), emitter.getPointerType()});
  } else {
    types.push_back(emitter.convertType(type));
  }
}

void BodyLowering::appendFields(Value value, Convention convention,
                                SmallVectorImpl<Value> &fields) {
  if (auto type = dyn_cast<MemRefType>(value.getType())) {
    const Descriptor &memref = getRanked(value);
    if (convention == Convention::Bare)
      return fields.push_back(memref.aligned);
    fields.append({memref.allocated, memref.aligned});
    forEachIndexField(memref, emitter.getStaticFields(type), convention,
                      [&](IndexValue field) {
                        fields.push_back(emitter.materialize(field));
                      });
  } else if (isa<UnrankedMemRefType>(value.getType())) {
    UnrankedDescriptor memref = getUnranked(value);
    fields.append({emitter.materialize(memref.rank), memref.pointer});
  } else {
    fields.push_back(getValue(value));
  }
}

Fields BodyLowering::getFields(ValueRange values, Convention convention) {
  Fields fields;
  for (Value value : values)
    appendFields(value, convention, fields);
  return fields;
}

void BodyLowering::defineMemRef(Value value, MemRefValue memref) {
  memrefs[value] =
      new (memrefStorage.Allocate()) MemRefValue(std::move(memref));
}

void BodyLowering::defineRanked(Value value, Descriptor memref) {
  auto type = cast<MemRefType>(value.getType());
  emitter.applyStaticFields(type, memref);
  defineMemRef(value, {type, std::move(memref)});
}

void BodyLowering::define(Value value, Value lowered) {
  if (auto type = dyn_cast<MemRefType>(value.getType()))
    defineRanked(value, emitter.unpack(type, lowered));
  else if (isa<UnrankedMemRefType>(value.getType()))
    defineMemRef(value, {.unranked = emitter.unpackUnranked(lowered)});
  else
    scalars[value] = lowered;
}

void BodyLowering::defineByFields(Value value, ValueRange &fields,
                                  Convention convention) {
  size_t used = 0;
  auto next = [&]() -> Value { return fields[used++]; };
  if (auto type = dyn_cast<MemRefType>(value.getType())) {
    const Descriptor &fixed = emitter.getStaticFields(type);
    Value allocated = next();
    Value aligned = convention == Convention::Bare ? allocated : next();
    Descriptor memref{allocated, aligned, fixed.offset, fixed.sizes,
                      fixed.strides};
    forEachIndexField(memref, fixed, convention,
                      [&](IndexValue &field) { field = next(); });
    defineRanked(value, std::move(memref));
  } else if (isa<UnrankedMemRefType>(value.getType())) {
    defineMemRef(value, {.unranked = {next(), next()}});
  } else {
    scalars[value] = next();
  }
  fields = fields.drop_front(used);
}

void BodyLowering::receive(ValueRange values, ValueRange fields,
                           Convention convention) {
  for (Value value : values)
    defineByFields(value, fields, convention);
  if (!inLoop)
    return;
  // In two rounds: one descriptor may arrive in the space of another.
  for (int round = 0; round < 2; ++round)
    for (Value value : values)
      if (auto type = dyn_cast<UnrankedMemRefType>(value.getType())) {
        emitter.setLoc(value.getLoc());
        defineMemRef(value, {.unranked = emitter.copyToStack(
                                 type, getUnranked(value), getSlotRank())});
      }
}

std::optional<int64_t> BodyLowering::getSlotRank() const {
  // Only code outside the module can make a rank above the module's highest.
  // Leaving room for 8 dimensions costs 152 bytes a slot.
  constexpr int64_t leastSlotRank = 8;
  if (!inLoop)
    return std::nullopt;
  return std::max(survey.maxRank, leastSlotRank);
}

} // namespace assay::lowering
