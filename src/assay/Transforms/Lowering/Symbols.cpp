#include "assay/Transforms/Lowering/Symbols.h"

#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;

namespace assay::lowering {

static constexpr StringLiteral variadicName = "func.varargs";
static constexpr StringLiteral readNoneName = "llvm.readnone";

bool isVariadic(func::FuncOp function) {
  auto flag = function->getAttrOfType<BoolAttr>(variadicName);
  return flag && flag.getValue();
}

void copyDiscardableAttributes(Operation *from, Operation *to) {
  for (NamedAttribute attribute : from->getRawDictionaryAttrs())
    if (!to->getAttr(attribute.getName()))
      to->setAttr(attribute.getName(), attribute.getValue());
}

/// How many arguments a value of `type` is passed as.
static size_t countFields(Type type) {
  if (auto memref = dyn_cast<MemRefType>(type))
    return 3 + 2 * memref.getRank();
  return isa<UnrankedMemRefType>(type) ? 2 : 1;
}

LLVM::LLVMFunctionType Symbols::convertSignature(FunctionType type,
                                                 bool variadic) {
  LLVM::LLVMFunctionType &lowered = signatures[type];
  if (!lowered) {
    TypeConverter::SignatureConversion inputs(type.getNumInputs());
    lowered = cast<LLVM::LLVMFunctionType>(
        emitter.getConverter().convertFunctionSignature(
            type, /*isVariadic=*/false, /*useBarePtrCallConv=*/false, inputs));
  }
  if (!variadic)
    return lowered;
  return LLVM::LLVMFunctionType::get(lowered.getReturnType(),
                                     lowered.getParams(), /*isVarArg=*/true);
}

/// LLVM's own attributes describe a value of the old type, so they are kept
/// only where the type is.
DictionaryAttr Symbols::convertAttributes(Type type, Attribute attributes) {
  NamedAttrList kept;
  for (NamedAttribute attribute : cast<DictionaryAttr>(attributes)) {
    if (attribute.getName().strref().starts_with("llvm.")) {
      if (emitter.convertType(type) != type)
        continue;
      if (auto pointee = dyn_cast<TypeAttr>(attribute.getValue()))
        if (Type lowered = emitter.convertType(pointee.getValue()))
          attribute.setValue(TypeAttr::get(lowered));
    }
    kept.push_back(attribute);
  }
  return kept.getDictionary(module.getContext());
}

ArrayAttr Symbols::convertArgumentAttributes(TypeRange types,
                                             ArrayAttr attributes) {
  if (!attributes || attributes.size() != types.size())
    return {};
  SmallVector<Attribute> lowered;
  for (auto [type, dictionary] : llvm::zip(types, attributes)) {
    lowered.push_back(convertAttributes(type, dictionary));
    lowered.append(countFields(type) - 1,
                   DictionaryAttr::get(module.getContext()));
  }
  return ArrayAttr::get(module.getContext(), lowered);
}

ArrayAttr Symbols::convertResultAttributes(TypeRange types,
                                           ArrayAttr attributes) {
  if (!attributes || attributes.size() != 1 || types.size() != 1)
    return {};
  return ArrayAttr::get(module.getContext(),
                        {convertAttributes(types[0], attributes[0])});
}

/// Turns the attributes that stand for properties of `llvm.func` into those.
static void adoptAttributes(LLVM::LLVMFuncOp function) {
  function->removeDiscardableAttr(variadicName);
  if (Attribute linkage = function->removeDiscardableAttr(linkageName))
    function.setLinkageAttr(cast<LLVM::LinkageAttr>(linkage));
  if (function->removeDiscardableAttr(readNoneName)) {
    auto none = LLVM::ModRefInfo::NoModRef;
    function.setMemoryEffectsAttr(LLVM::MemoryEffectsAttr::get(
        function.getContext(), {none, none, none, none, none, none}));
  }
}

/// Keeps LLVM from taking a definition called `sqrt` or `abs` for C's.
static void keepOwnMeaning(LLVM::LLVMFuncOp function) {
  static const llvm::TargetLibraryInfoImpl library{llvm::Triple()};
  llvm::LibFunc known{};
  if (!library.getLibFunc(function.getSymName(), known))
    return;
  SmallVector<Attribute> all{
      StringAttr::get(function.getContext(), "nobuiltin")};
  if (ArrayAttr given = function.getPassthroughAttr())
    llvm::copy_if(given, std::back_inserter(all),
                  [mark = all[0]](Attribute one) { return one != mark; });
  function.setPassthroughAttr(ArrayAttr::get(function.getContext(), all));
}

LLVM::LLVMFuncOp Symbols::createFunction(func::FuncOp function) {
  FunctionType type = function.getFunctionType();
  auto lowered = emitter.create<LLVM::LLVMFuncOp>(
      function.getSymName(), convertSignature(type, isVariadic(function)));
  lowered.setSymVisibilityAttr(function.getSymVisibilityAttr());
  lowered.setNoInlineAttr(function.getNoInlineAttr());
  lowered.setArgAttrsAttr(
      convertArgumentAttributes(type.getInputs(), function.getArgAttrsAttr()));
  lowered.setResAttrsAttr(
      convertResultAttributes(type.getResults(), function.getResAttrsAttr()));
  if (!function->getRawDictionaryAttrs().empty()) {
    copyDiscardableAttributes(function, lowered);
    adoptAttributes(lowered);
  }
  if (!function.isExternal())
    keepOwnMeaning(lowered);
  return lowered;
}

/// Fills `wrapper`, which takes descriptors and a struct result by pointer.
static void wrapDefinition(LLVMEmitter &emitter, FunctionType type,
                           LLVM::LLVMFuncOp function, LLVM::LLVMFuncOp wrapper,
                           bool resultByPointer) {
  OpBuilder &builder = emitter.getBuilder();
  Block *entry = wrapper.addEntryBlock(builder);
  builder.setInsertionPointToEnd(entry);
  SmallVector<Value> arguments;
  for (auto [input, argument] :
       llvm::zip_equal(type.getInputs(),
                       entry->getArguments().drop_front(resultByPointer))) {
    if (!isa<BaseMemRefType>(input)) {
      arguments.push_back(argument);
      continue;
    }
    Value packed =
        emitter.create<LLVM::LoadOp>(emitter.convertType(input), argument);
    if (auto ranked = dyn_cast<MemRefType>(input))
      MemRefDescriptor::unpack(builder, emitter.getLoc(), packed, ranked,
                               arguments);
    else
      UnrankedMemRefDescriptor::unpack(builder, emitter.getLoc(), packed,
                                       arguments);
  }
  auto call = emitter.create<LLVM::CallOp>(function, arguments);
  if (resultByPointer)
    emitter.create<LLVM::StoreOp>(call.getResult(), entry->getArgument(0));
  emitter.create<LLVM::ReturnOp>(resultByPointer ? ValueRange()
                                                 : call.getResults());
}

/// Gives the declaration `function` a body that calls `wrapper`.
static void forwardDeclaration(LLVMEmitter &emitter, FunctionType type,
                               LLVM::LLVMFuncOp function,
                               LLVM::LLVMFuncOp wrapper, Type resultStruct) {
  OpBuilder &builder = emitter.getBuilder();
  function.setLinkage(LLVM::Linkage::Private);
  Block *entry = function.addEntryBlock(builder);
  builder.setInsertionPointToEnd(entry);
  SmallVector<Value> arguments;
  if (resultStruct)
    arguments.push_back(emitter.allocateSlot(resultStruct));
  ValueRange rest = entry->getArguments();
  for (Type input : type.getInputs()) {
    ValueRange fields = rest.take_front(countFields(input));
    rest = rest.drop_front(fields.size());
    if (!isa<BaseMemRefType>(input)) {
      arguments.push_back(fields[0]);
      continue;
    }
    auto ranked = dyn_cast<MemRefType>(input);
    Value packed =
        ranked ? MemRefDescriptor::pack(builder, emitter.getLoc(),
                                        emitter.getConverter(), ranked, fields)
               : emitter.pack(cast<UnrankedMemRefType>(input),
                              {fields[0], fields[1]});
    arguments.push_back(emitter.allocateSlot(packed.getType()));
    emitter.create<LLVM::StoreOp>(packed, arguments.back());
  }
  ValueRange results =
      emitter.create<LLVM::CallOp>(wrapper, arguments).getResults();
  if (resultStruct)
    results =
        emitter.create<LLVM::LoadOp>(resultStruct, arguments[0])->getResults();
  emitter.create<LLVM::ReturnOp>(results);
}

void Symbols::addCInterface(FunctionType type, LLVM::LLVMFuncOp function) {
  auto [wrapperType, resultStruct] =
      emitter.getConverter().convertFunctionTypeCWrapper(type);
  auto wrapper = emitter.create<LLVM::LLVMFuncOp>(
      (cInterfacePrefix + function.getSymName()).str(), wrapperType);
  wrapper.setSymVisibilityAttr(function.getSymVisibilityAttr());
  copyDiscardableAttributes(function, wrapper);
  if (ArrayAttr attributes = function.getArgAttrsAttr()) {
    size_t from = 0, to = resultStruct ? 1 : 0;
    for (Type input : type.getInputs()) {
      wrapper.setArgAttrs(to++, cast<DictionaryAttr>(attributes[from]));
      from += countFields(input);
    }
  }
  if (!resultStruct)
    wrapper.setResAttrsAttr(function.getResAttrsAttr());

  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  if (function.isExternal())
    forwardDeclaration(emitter, type, function, wrapper, resultStruct);
  else
    wrapDefinition(emitter, type, function, wrapper, bool(resultStruct));
}

/// How many elements a global with a layout spans from its symbol; nothing if
/// that is not static, or if an element lies before the symbol.
static std::optional<int64_t> getStaticSpan(MemRefType type) {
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
  copyDiscardableAttributes(global, lowered);
  if (value || global.isExternal())
    return;
  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  emitter.getBuilder().createBlock(&lowered.getInitializerRegion());
  emitter.create<LLVM::ReturnOp>(
      emitter.create<LLVM::UndefOp>(storage)->getResults());
}

Value Symbols::createString(StringRef text) {
  if (names.empty())
    for (auto symbol : module.getOps<SymbolOpInterface>())
      if (auto name = symbol->getAttrOfType<StringAttr>("sym_name"))
        names.insert(name);
  std::string name;
  do
    name = "assert_msg_" + std::to_string(numStrings++);
  while (names.contains(name));

  OpBuilder &builder = emitter.getBuilder();
  LLVM::GlobalOp global;
  {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPointToStart(module.getBody());
    global = emitter.create<LLVM::GlobalOp>(
        LLVM::LLVMArrayType::get(builder.getI8Type(), text.size() + 1),
        /*isConstant=*/true, LLVM::Linkage::Private, name,
        builder.getStringAttr(text.str() + '\0'));
  }
  return emitter.create<LLVM::AddressOfOp>(global);
}

} // namespace assay::lowering
