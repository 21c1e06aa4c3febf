#include "assay/Transforms/Lowering/Build.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::lowering {

Operation *Build::insert(TypeID kind, TypeRange results, ValueRange operands,
                         OpaqueProperties properties, BlockRange successors,
                         unsigned numRegions) {
  MLIRContext *context = getContext();
  // The emitter's type converter has loaded the LLVM dialect.
  OperationName name = *RegisteredOperationName::lookup(kind, context);
  return emitter.builder.insert(Operation::create(
      emitter.loc, name, results, operands, DictionaryAttr::get(context),
      properties, successors, numRegions));
}

template <typename Element>
detail::DenseArrayAttrImpl<Element>
Build::arrayAttr(ArrayRef<Element> elements) {
  using Array = detail::DenseArrayAttrImpl<Element>;
  uint64_t hash = elements.size();
  for (Element element : elements)
    hash = hash * 1021 + static_cast<uint64_t>(element);
  auto make = [&] { return Array::get(getContext(), elements); };
  static constexpr char kind = 0;
  auto known =
      remember<DenseArrayAttr>(static_cast<int64_t>(hash), make, &kind);
  Array found(Attribute(known).getImpl());
  return found.asArrayRef() == elements ? found : make();
}

IntegerAttr Build::integerAttr(IntegerType type, int64_t value) {
  auto make = [&] {
    return IntegerAttr::get(type, APInt(type.getWidth(), value,
                                        /*isSigned=*/true,
                                        /*implicitTrunc=*/true));
  };
  return remember<IntegerAttr>(value, make, type.getAsOpaquePointer());
}

TypeAttr Build::typeAttr(Type type) {
  return remember<TypeAttr>(LLVMEmitter::keyOf(type),
                            [&] { return TypeAttr::get(type); });
}

Type Build::withElement(Type type, Type element) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.clone(element);
  return element;
}

Value Build::compare(LLVM::ICmpPredicate predicate, Value lhs, Value rhs) {
  return op<LLVM::ICmpOp>(
      withElement(lhs.getType(), emitter.builder.getI1Type()), {lhs, rhs},
      {attr<LLVM::ICmpPredicateAttr>(predicate)});
}

Value Build::compare(LLVM::FCmpPredicate predicate, Value lhs, Value rhs) {
  return op<LLVM::FCmpOp>(
      withElement(lhs.getType(), emitter.builder.getI1Type()), {lhs, rhs},
      {.predicate = attr<LLVM::FCmpPredicateAttr>(predicate)});
}

Value Build::select(Value condition, Value ifTrue, Value ifFalse) {
  return op<LLVM::SelectOp>(ifTrue.getType(), {condition, ifTrue, ifFalse});
}

template <typename Access>
static PropertiesOf<Access> describeAccess(Build &build, uint64_t alignment) {
  PropertiesOf<Access> properties;
  properties.ordering =
      build.attr<LLVM::AtomicOrderingAttr>(LLVM::AtomicOrdering::not_atomic);
  if (alignment != 0)
    properties.alignment =
        build.integerAttr(build.emitter.getBuilder().getI64Type(), alignment);
  return properties;
}

LLVM::LoadOp Build::load(Type type, Value address, uint64_t alignment) {
  return op<LLVM::LoadOp>(type, address,
                          describeAccess<LLVM::LoadOp>(*this, alignment));
}

LLVM::StoreOp Build::store(Value value, Value address, uint64_t alignment) {
  return op<LLVM::StoreOp>({}, {value, address},
                           describeAccess<LLVM::StoreOp>(*this, alignment));
}

Value Build::elementPointer(Type result, Type element, ValueRange operands,
                            ArrayRef<int32_t> constants, bool inBounds) {
  return op<LLVM::GEPOp>(
      result, operands,
      {typeAttr(element), arrayAttr(constants),
       inBounds ? LLVM::GEPNoWrapFlags::inbounds : LLVM::GEPNoWrapFlags::none});
}

LLVM::CallOp Build::call(LLVM::LLVMFunctionType type, FlatSymbolRefAttr callee,
                         ValueRange arguments) {
  LLVM::CallOp::Properties properties;
  properties.CConv = attr<LLVM::CConvAttr>(LLVM::CConv::C);
  properties.TailCallKind =
      attr<LLVM::TailCallKindAttr>(LLVM::TailCallKind::None);
  properties.callee = callee;
  properties.op_bundle_sizes = arrayAttr<int32_t>({});
  properties.operandSegmentSizes = {static_cast<int32_t>(arguments.size()), 0};
  if (type.isVarArg())
    properties.var_callee_type = typeAttr(type);
  Type result = type.getReturnType();
  return op<LLVM::CallOp>(
      ArrayRef<Type>(&result, isa<LLVM::LLVMVoidType>(result) ? 0 : 1),
      arguments, properties);
}

LLVM::BrOp Build::branch(Block *target, ValueRange passed) {
  return op<LLVM::BrOp>({}, passed, {}, ArrayRef(target));
}

LLVM::CondBrOp Build::branchIf(Value condition, Block *ifTrue,
                               ValueRange passedIfTrue, Block *ifFalse,
                               ValueRange passedIfFalse) {
  SmallVector<Value, 8> operands{condition};
  llvm::append_range(operands, passedIfTrue);
  llvm::append_range(operands, passedIfFalse);
  LLVM::CondBrOp::Properties properties;
  properties.operandSegmentSizes = {1,
                                    static_cast<int32_t>(passedIfTrue.size()),
                                    static_cast<int32_t>(passedIfFalse.size())};
  return op<LLVM::CondBrOp>({}, operands, properties,
                            ArrayRef<Block *>({ifTrue, ifFalse}));
}

Value Build::extract(Value container, ArrayRef<int64_t> position) {
  Type type = container.getType();
  for (int64_t index : position) {
    if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
      type = array.getElementType();
    else
      type = cast<LLVM::LLVMStructType>(type).getBody()[index];
  }
  return op<LLVM::ExtractValueOp>(type, container, {arrayAttr(position)});
}

Value Build::insert(Value container, Value value, ArrayRef<int64_t> position) {
  return op<LLVM::InsertValueOp>(container.getType(), {container, value},
                                 {arrayAttr(position)});
}

/// A narrow index cannot number the lanes of a long vector.
Value Build::materializeLane(IndexValue lane) {
  if (lane.isConstant() && emitter.indexType.getWidth() < 32)
    return integer(emitter.builder.getI32Type(), lane.getConstant());
  return emitter.materialize(lane);
}

Value Build::extractLane(Value vector, IndexValue lane) {
  return op<LLVM::ExtractElementOp>(getElementTypeOrSelf(vector),
                                    {vector, materializeLane(lane)});
}

Value Build::insertLane(Value vector, Value value, IndexValue lane) {
  return same<LLVM::InsertElementOp>({vector, value, materializeLane(lane)});
}

Value Build::shuffle(Value first, Value second, ArrayRef<int32_t> mask) {
  auto type = cast<VectorType>(first.getType());
  if (type.getDimSize(0) != std::ssize(mask))
    type = VectorType::get(mask.size(), type.getElementType());
  return op<LLVM::ShuffleVectorOp>(type, {first, second}, {arrayAttr(mask)});
}

Value Build::splat(Value scalar, VectorType type) {
  Value poison = emitter.getPoison(type);
  Value first = insertLane(poison, scalar, 0);
  int64_t count = type.getDimSize(0);
  if (count == 1 && !type.isScalable())
    return first;
  return shuffle(first, poison, SmallVector<int32_t, 16>(count));
}

Value Build::steps(VectorType type) {
  if (type.isScalable())
    return op<LLVM::StepVectorOp>(type, {});
  auto make = [&] {
    SmallVector<APInt> lanes;
    for (int64_t lane : llvm::seq(type.getDimSize(0)))
      lanes.emplace_back(type.getElementTypeBitWidth(), lane,
                         /*isSigned=*/false, /*implicitTrunc=*/true);
    return DenseElementsAttr::get(type, lanes);
  };
  return emitter.getConstant(
      remember<DenseIntOrFPElementsAttr>(LLVMEmitter::keyOf(type), make));
}

static Value getInEachLane(LLVMEmitter &emitter, Type type, TypedAttr scalar) {
  if (auto vector = dyn_cast<VectorType>(type))
    return emitter.getConstant(
        DenseElementsAttr::get(vector, ArrayRef<Attribute>(scalar)));
  return emitter.getConstant(scalar);
}

Value Build::integer(Type type, int64_t value) {
  auto element = cast<IntegerType>(getElementTypeOrSelf(type));
  return getInEachLane(emitter, type, integerAttr(element, value));
}

Value Build::real(Type type, double value) {
  return getInEachLane(emitter, type,
                       FloatAttr::get(getElementTypeOrSelf(type), value));
}

} // namespace assay::lowering
