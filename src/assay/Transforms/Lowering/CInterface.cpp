// The `_mlir_ciface_` functions, which take descriptors by pointer.

#include "assay/Transforms/Common/Abi.h"
#include "assay/Transforms/Common/ValueAttrs.h"
#include "assay/Transforms/Lowering/Symbols.h"
#include "mlir/Conversion/LLVMCommon/MemRefBuilder.h"

using namespace mlir;

namespace assay::lowering {

static LLVM::CallOp callAsDeclared(LLVMEmitter &emitter,
                                   LLVM::LLVMFuncOp callee,
                                   ValueRange arguments) {
  auto call = emitter.create<LLVM::CallOp>(callee, arguments);
  call.setCConvAttr(callee.getCConvAttr());
  repeatPassingAttrs(call, callee);
  return call;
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
  auto call = callAsDeclared(emitter, function, arguments);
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
  setLinkage(function, LLVM::Linkage::Private);
  dropFromPassthrough(function, {"naked"});
  // A subprogram that describes a declaration cannot describe a body.
  function->setLoc(emitter.getLoc());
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
  ValueRange results = callAsDeclared(emitter, wrapper, arguments).getResults();
  if (resultStruct)
    results =
        emitter.create<LLVM::LoadOp>(resultStruct, arguments[0])->getResults();
  emitter.create<LLVM::ReturnOp>(results);
}

/// Those of each argument's first field, after none for a result's pointer.
static ArrayAttr getWrapperArgAttrs(FunctionType type, ArrayAttr fields,
                                    bool resultByPointer) {
  if (!fields)
    return nullptr;
  SmallVector<Attribute> entries(resultByPointer,
                                 DictionaryAttr::get(type.getContext()));
  size_t first = 0;
  for (Type input : type.getInputs()) {
    entries.push_back(fields[first]);
    first += countFields(input);
  }
  auto attrs = ArrayAttr::get(type.getContext(), entries);
  return resultByPointer ? withoutAttr(attrs, returnedName) : attrs;
}

void Symbols::addCInterface(func::FuncOp original, LLVM::LLVMFuncOp function) {
  FunctionType type = original.getFunctionType();
  auto [wrapperType, resultStruct] =
      emitter.getConverter().convertFunctionTypeCWrapper(type);
  emitter.setLoc(withoutDebugScopes(original.getLoc()));
  auto wrapper = emitter.create<LLVM::LLVMFuncOp>(
      (cInterfacePrefix + function.getSymName()).str(), wrapperType);
  wrapper.setSymVisibilityAttr(function.getSymVisibilityAttr());
  // The target's features, among others, decide how vectors are passed.
  copyDiscardableAttributes(original, wrapper);
  copyDiscardableAttributes(function, wrapper);
  adoptFunctionAttributes(wrapper);
  // It is there for C to name, and it reads descriptors and writes results.
  wrapper.setLinkage(LLVM::Linkage::External);
  dropMemoryPromises(wrapper);
  dropFromPassthrough(wrapper, {"allocsize", "naked"});
  wrapper.setArgAttrsAttr(
      getWrapperArgAttrs(type, function.getArgAttrsAttr(), bool(resultStruct)));
  if (!resultStruct)
    wrapper.setResAttrsAttr(function.getResAttrsAttr());

  OpBuilder::InsertionGuard guard(emitter.getBuilder());
  if (function.isExternal())
    forwardDeclaration(emitter, type, function, wrapper, resultStruct);
  else
    wrapDefinition(emitter, type, function, wrapper, bool(resultStruct));
}

} // namespace assay::lowering
