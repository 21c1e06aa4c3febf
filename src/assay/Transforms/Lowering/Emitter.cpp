// Types, constants, index arithmetic and the reuse of values.

#include "assay/Transforms/Lowering/Emitter.h"

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Lowering/Build.h"
#include "assay/Transforms/Lowering/Names.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/MathExtras.h"

using namespace mlir;

namespace assay {

using lowering::Build;

void LLVMEmitter::reuseValuesIn(Block *entry) {
  entryBlock = entry;
  lastHoisted = nullptr;
  getTables().emitted.clear();
  getTables().keys.Reset();
}

/// Cheaper than `hash_combine_range`. Keys that collide are not reused.
static uint64_t hashKey(ArrayRef<int64_t> key) {
  uint64_t hash = key.size();
  for (int64_t part : key) {
    hash = (hash ^ static_cast<uint64_t>(part)) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  // The map keeps the greatest numbers for itself.
  return hash >> 1;
}

Value LLVMEmitter::reuse(Key key, function_ref<Value()> emit) {
  if (!entryBlock)
    return emit();
  uint64_t hash = hashKey(key);
  Tables &all = getTables();
  if (auto [knownKey, known] = all.emitted.lookup(hash);
      known && knownKey == key) {
    Block *home = known.getDefiningOp()->getBlock();
    if (home == entryBlock || home == builder.getInsertionBlock())
      return known;
  }
  Value value = emit();
  all.emitted[hash] = {key.copy(all.keys), value};
  return value;
}

Value LLVMEmitter::hoist(function_ref<Value()> emit) {
  if (!entryBlock)
    return emit();
  OpBuilder::InsertionGuard guard(builder);
  if (lastHoisted)
    builder.setInsertionPointAfter(lastHoisted);
  else
    builder.setInsertionPointToStart(entryBlock);
  Value value = emit();
  lastHoisted = value.getDefiningOp();
  return value;
}

IntegerType LLVMEmitter::getIntPtrType(unsigned addressSpace) const {
  return builder.getIntegerType(converter.getPointerBitwidth(addressSpace));
}

Type LLVMEmitter::getPointerType() const {
  if (!pointerType)
    pointerType = LLVM::LLVMPointerType::get(builder.getContext());
  return pointerType;
}

Type LLVMEmitter::getElementPointerType(BaseMemRefType type) const {
  if (!type.getMemorySpace())
    return getPointerType();
  FailureOr<unsigned> space = converter.getMemRefAddressSpace(type);
  if (failed(space))
    return {};
  return LLVM::LLVMPointerType::get(type.getContext(), *space);
}

Type LLVMEmitter::convertType(Type type) {
  auto [entry, isNew] = getTables().convertedTypes.try_emplace(type);
  if (isNew)
    entry->second = converter.convertType(type);
  return entry->second;
}

bool LLVMEmitter::isConvertibleWithIdentityLayout(MemRefType type) {
  return type.getLayout().isIdentity() &&
         (!type.getMemorySpace() || getElementPointerType(type)) &&
         converter.convertType(type.getElementType());
}

Value LLVMEmitter::getConstant(TypedAttr value) {
  auto integer = dyn_cast<IntegerAttr>(value);
  if (integer && (value.getType() == indexType || value.getType().isIndex()) &&
      integer.getValue().getBitWidth() <= 64)
    return materialize(integer.getValue().getSExtValue());
  return reuse({keyOf(value)}, [&] {
    return hoist([&] {
      return Build(*this).op<LLVM::ConstantOp>(convertType(value.getType()), {},
                                               {value});
    });
  });
}

Value LLVMEmitter::getPoison(Type loweredType) {
  return reuse({keyOf(loweredType)}, [&] {
    return hoist(
        [&] { return Build(*this).op<LLVM::PoisonOp>(loweredType, {}); });
  });
}

IndexValue LLVMEmitter::wrap(uint64_t constant) const {
  return llvm::SignExtend64(constant, std::min(indexType.getWidth(), 64U));
}

Value LLVMEmitter::materialize(IndexValue index) {
  if (!index.isConstant())
    return index.getValue();
  int64_t constant = wrap(index.getConstant()).getConstant();
  return reuse({keyOf(indexType), constant}, [&] {
    Build build(*this);
    return hoist([&] {
      return build.op<LLVM::ConstantOp>(
          indexType, {}, {build.integerAttr(indexType, constant)});
    });
  });
}

template <typename OpTy, typename... Flags>
Value LLVMEmitter::createBinary(IndexValue lhs, IndexValue rhs,
                                Flags... flags) {
  Value left = materialize(lhs), right = materialize(rhs);
  return reuse({keyOf(TypeID::get<OpTy>()), keyOf(left), keyOf(right),
                static_cast<int64_t>(flags)...},
               [&] {
                 return Build(*this).op<OpTy>(indexType, {left, right},
                                              {flags...});
               });
}

static LLVM::IntegerOverflowFlags overflowFlags(bool noWrap) {
  return noWrap ? LLVM::IntegerOverflowFlags::nsw
                : LLVM::IntegerOverflowFlags::none;
}

static uint64_t bitsOf(IndexValue index) { return index.getConstant(); }

IndexValue LLVMEmitter::add(IndexValue lhs, IndexValue rhs, bool noWrap) {
  if (lhs.isConstant())
    std::swap(lhs, rhs);
  if (lhs.isConstant())
    return wrap(bitsOf(lhs) + bitsOf(rhs));
  if (rhs.is(0))
    return lhs;
  return createBinary<LLVM::AddOp>(lhs, rhs, overflowFlags(noWrap));
}

IndexValue LLVMEmitter::mul(IndexValue lhs, IndexValue rhs, bool noWrap) {
  if (lhs.isConstant())
    std::swap(lhs, rhs);
  if (lhs.isConstant())
    return wrap(bitsOf(lhs) * bitsOf(rhs));
  if (rhs.is(0))
    return rhs;
  if (rhs.is(1))
    return lhs;
  return createBinary<LLVM::MulOp>(lhs, rhs, overflowFlags(noWrap));
}

IndexValue LLVMEmitter::sub(IndexValue lhs, IndexValue rhs) {
  if (rhs.isConstant())
    return add(lhs, wrap(-bitsOf(rhs)));
  return createBinary<LLVM::SubOp>(lhs, rhs);
}

IndexValue LLVMEmitter::min(IndexValue lhs, IndexValue rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return std::min(wrap(bitsOf(lhs)).getConstant(),
                    wrap(bitsOf(rhs)).getConstant());
  return createBinary<LLVM::SMinOp>(lhs, rhs);
}

IndexValue LLVMEmitter::max(IndexValue lhs, IndexValue rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return std::max(wrap(bitsOf(lhs)).getConstant(),
                    wrap(bitsOf(rhs)).getConstant());
  return createBinary<LLVM::SMaxOp>(lhs, rhs);
}

IndexValue LLVMEmitter::alignUp(IndexValue index, int64_t alignment) {
  if (alignment == 1)
    return index;
  IndexValue bumped = add(index, alignment - 1);
  if (bumped.isConstant())
    return bumped.getConstant() & -alignment;
  return createBinary<LLVM::AndOp>(bumped, -alignment);
}

IndexValue LLVMEmitter::selectIfEqual(IndexValue lhs, IndexValue rhs,
                                      IndexValue ifEqual,
                                      IndexValue otherwise) {
  if (lhs == rhs || ifEqual == otherwise)
    return ifEqual;
  if (lhs.isConstant() && rhs.isConstant())
    return wrap(bitsOf(lhs)) == wrap(bitsOf(rhs)) ? ifEqual : otherwise;
  Value left = materialize(lhs), right = materialize(rhs);
  Build build(*this);
  Value equal = build.compare(LLVM::ICmpPredicate::eq, left, right);
  Value first = materialize(ifEqual), second = materialize(otherwise);
  return build.select(equal, first, second);
}

Value LLVMEmitter::castInteger(Value value, Type type, bool isSigned) {
  if (value.getType() == type)
    return value;
  Build build(*this);
  if (getElementTypeOrSelf(value).getIntOrFloatBitWidth() >
      getElementTypeOrSelf(type).getIntOrFloatBitWidth())
    return build.convert<LLVM::TruncOp>(value, type);
  if (isSigned)
    return build.convert<LLVM::SExtOp>(value, type);
  return build.convert<LLVM::ZExtOp>(value, type);
}

Value LLVMEmitter::allocateSlot(Type loweredType) {
  Value one = materialize(1);
  return hoist([&] {
    return create<LLVM::AllocaOp>(getPointerType(), loweredType, one);
  });
}

LLVMEmitter::Callee LLVMEmitter::declareRuntime(StringRef name,
                                                LLVM::LLVMFunctionType type,
                                                Operation *module) {
  auto symbol = FlatSymbolRefAttr::get(builder.getContext(), name);
  if (declare) {
    declare(symbol.getAttr(), type);
    return {symbol, type};
  }
  auto function = dyn_cast_if_present<LLVM::LLVMFuncOp>(
      SymbolTable::lookupSymbolIn(module, name));
  if (!function || function.getFunctionType() != type ||
      lowering::hasOwnMeaning(function)) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(&module->getRegion(0).front());
    function =
        LLVM::LLVMFuncOp::create(builder, withoutDebugScopes(loc), name, type);
  }
  return {symbol, type, function};
}

Value LLVMEmitter::callRuntime(StringRef name, Type resultType,
                               ValueRange arguments) {
  Operation *module = nullptr;
  if (!declare)
    module = SymbolTable::getNearestSymbolTable(
        builder.getInsertionBlock()->getParentOp());
  auto matches = [&](Callee callee) {
    Type result = callee.type.getReturnType();
    return callee.name.getValue() == name &&
           (!module || callee.declaration->getParentOp() == module) &&
           llvm::equal(callee.type.getParams(), arguments.getTypes()) &&
           (resultType ? result == resultType
                       : isa<LLVM::LLVMVoidType>(result));
  };
  auto &declared = getTables().runtimeFunctions;
  const Callee *callee = llvm::find_if(declared, matches);
  if (callee == declared.end()) {
    auto type = LLVM::LLVMFunctionType::get(
        resultType ? resultType : builder.getType<LLVM::LLVMVoidType>(),
        llvm::to_vector(arguments.getTypes()));
    callee = &declared.emplace_back(declareRuntime(name, type, module));
  }
  return Build(*this).call(callee->type, callee->name, arguments).getResult();
}

Operation *LLVMEmitter::createOneToOne(OperationName target,
                                       TypeRange resultTypes,
                                       ValueRange operands,
                                       SmallVectorImpl<Value> &results) {
  return createOneToOne(target, resultTypes, operands, {}, results);
}

Operation *LLVMEmitter::createOneToOne(OperationName target,
                                       TypeRange resultTypes,
                                       ValueRange operands,
                                       ArrayRef<NamedAttribute> attributes,
                                       SmallVectorImpl<Value> &results) {
  OperationState state(loc, target);
  state.addAttributes(attributes);
  state.addOperands(operands);
  for (Type type : resultTypes) {
    state.types.push_back(convertType(type));
    if (!state.types.back())
      return nullptr;
  }
  if (resultTypes.size() > 1)
    state.types = {
        LLVM::LLVMStructType::getLiteral(builder.getContext(), state.types)};
  Operation *op = builder.create(state);
  if (resultTypes.size() == 1)
    results.push_back(op->getResult(0));
  else
    for (int64_t i : llvm::seq<int64_t>(resultTypes.size()))
      results.push_back(create<LLVM::ExtractValueOp>(op->getResult(0), i));
  return op;
}

} // namespace assay
