#include "assay/Transforms/Lowering/Symbols.h"

#include "assay/Transforms/Lowering/Build.h"
#include "assay/Transforms/Lowering/Names.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;

namespace assay::lowering {

bool isVariadic(func::FuncOp function) {
  auto flag =
      dyn_cast_if_present<BoolAttr>(function->getDiscardableAttr(variadicName));
  return flag && flag.getValue();
}

Symbols::Symbols(LLVMEmitter &emitter) : emitter(emitter) {
  Build(emitter).declareRuntimeBy(
      [this](StringAttr name, LLVM::LLVMFunctionType type) {
        needs.emplace_back(RuntimeFunction{name, type, this->emitter.getLoc()});
      });
}

LLVM::LLVMFunctionType Symbols::convertSignature(FunctionType type,
                                                 Convention convention,
                                                 bool variadic) {
  bool isBare = convention == Convention::Bare;
  LLVM::LLVMFunctionType &lowered = signatures[isBare][type];
  if (!lowered) {
    TypeConverter::SignatureConversion inputs(type.getNumInputs());
    lowered = cast<LLVM::LLVMFunctionType>(
        emitter.getConverter().convertFunctionSignature(
            type, /*isVariadic=*/false, isBare, inputs));
  }
  if (!variadic)
    return lowered;
  return LLVM::LLVMFunctionType::get(lowered.getReturnType(),
                                     lowered.getParams(), /*isVarArg=*/true);
}

LLVM::LLVMFuncOp Symbols::createFunction(func::FuncOp function,
                                         Convention convention) {
  FunctionType type = function.getFunctionType();
  Build build(emitter);
  LLVM::LLVMFuncOp::Properties properties;
  properties.CConv = build.attr<LLVM::CConvAttr>(LLVM::CConv::C);
  properties.function_type =
      build.typeAttr(convertSignature(type, convention, isVariadic(function)));
  properties.linkage = build.attr<LLVM::LinkageAttr>(LLVM::Linkage::External);
  properties.sym_name = function.getSymNameAttr();
  properties.visibility_ =
      build.attr<LLVM::VisibilityAttr>(LLVM::Visibility::Default);
  auto lowered = build.op<LLVM::LLVMFuncOp>({}, {}, properties);
  lowered.setSymVisibilityAttr(function.getSymVisibilityAttr());
  lowered.setNoInlineAttr(function.getNoInlineAttr());
  lowerPositionAttributes(emitter, type, convention, function.getArgAttrsAttr(),
                          function.getResAttrsAttr(), lowered);
  if (!function->getRawDictionaryAttrs().empty()) {
    copyDiscardableAttributes(function, lowered);
    adoptFunctionAttributes(lowered);
    dropStalePromises(type, convention, lowered);
  }
  if (!function.isExternal())
    keepOwnMeaning(lowered);
  return lowered;
}

std::optional<int64_t> getStaticSpan(MemRefType type) {
  auto [strides, offset] = type.getStridesAndOffset();
  if (ShapedType::isDynamic(offset) || ShapedType::isDynamicShape(strides))
    return std::nullopt;
  if (llvm::is_contained(type.getShape(), 0))
    return 0;
  int64_t lowest = offset, highest = offset;
  for (auto [size, stride] : llvm::zip(type.getShape(), strides)) {
    int64_t &bound = stride < 0 ? lowest : highest;
    std::optional<int64_t> moved = llvm::checkedMulAdd(size - 1, stride, bound);
    if (!moved)
      return std::nullopt;
    bound = *moved;
  }
  return lowest < 0 ? std::nullopt : llvm::checkedAdd<int64_t>(highest, 1);
}

static ElementsAttr getInitialElements(memref::GlobalOp global) {
  return dyn_cast_if_present<ElementsAttr>(global.getInitialValueAttr());
}

bool hasLowerableLayout(memref::GlobalOp global) {
  // A scattered initial value is built in memory, padding and all.
  constexpr int64_t maxScattered = int64_t{1} << 26;
  MemRefType type = global.getType();
  ElementsAttr elements = getInitialElements(global);
  bool dense = isa_and_present<DenseIntOrFPElementsAttr>(elements);
  if (type.getLayout().isIdentity())
    return !elements || dense ||
           (type.getRank() != 0 && !isa<DenseStringElementsAttr>(elements));
  std::optional<int64_t> span = getStaticSpan(type);
  return span && (!elements || (dense && *span <= maxScattered &&
                                elements.size() <= maxScattered));
}

/// A flat array of `span` elements with each of `elements` where the layout of
/// `type` puts it. The padding repeats the first.
static Attribute scatter(DenseElementsAttr elements, MemRefType type,
                         int64_t span) {
  auto [strides, offset] = type.getStridesAndOffset();
  SmallVector<int64_t> rowMajor = computeStrides(type.getShape());
  auto values = elements.getValues<Attribute>();
  SmallVector<Attribute> flat(span, *values.begin());
  for (auto [position, value] : llvm::enumerate(values))
    flat[offset + linearize(delinearize(position, rowMajor), strides)] = value;
  return DenseElementsAttr::get(
      RankedTensorType::get(span, elements.getElementType()), flat);
}

void Symbols::createGlobal(memref::GlobalOp global) {
  MemRefType type = global.getType();
  Type storage = emitter.convertType(type.getElementType());
  Attribute value = llvm::is_contained(type.getShape(), 0)
                        ? Attribute()
                        : getInitialElements(global);
  if (!type.getLayout().isIdentity()) {
    int64_t span = *getStaticSpan(type);
    storage = LLVM::LLVMArrayType::get(storage, span);
    if (value)
      value = scatter(cast<DenseElementsAttr>(value), type, span);
  } else {
    for (int64_t size : llvm::reverse(type.getShape()))
      storage = LLVM::LLVMArrayType::get(storage, size);
    if (value && type.getRank() == 0)
      value = cast<DenseElementsAttr>(value).getSplatValue<Attribute>();
  }
  auto lowered = emitter.create<LLVM::GlobalOp>(
      storage, global.getConstant(),
      global.isPublic() || global.isExternal() ? LLVM::Linkage::External
                                               : LLVM::Linkage::Private,
      global.getSymName(), value, global.getAlignment().value_or(0),
      *emitter.getConverter().getMemRefAddressSpace(type));
  LLVM::Linkage linkage = lowered.getLinkage();
  copyDiscardableAttributes(global, lowered);
  setLinkage(lowered, linkage);
  if (value || global.isExternal())
    return;
  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  emitter.getBuilder().createBlock(&lowered.getInitializerRegion());
  emitter.create<LLVM::ReturnOp>(
      emitter.create<LLVM::UndefOp>(storage)->getResults());
}

Value Symbols::createString(StringRef stem, StringAttr text) {
  auto address =
      emitter.create<LLVM::AddressOfOp>(emitter.getPointerType(), stem);
  needs.emplace_back(StringConstant{text, address});
  return address;
}

} // namespace assay::lowering
