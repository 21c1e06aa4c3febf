#include "assay/Check/Globals.h"

#include "assay/Check/Symbols.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay {

Type withoutArrays(Type type, Shape *shape) {
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    if (shape)
      shape->push_back(static_cast<int64_t>(array.getNumElements()));
    type = array.getElementType();
  }
  return type;
}

bool isGlobal(Operation *op) {
  return isa_and_present<memref::GlobalOp, LLVM::GlobalOp>(op);
}

static std::optional<PublicGlobal> asPublicGlobal(Operation *op) {
  if (auto global = dyn_cast<memref::GlobalOp>(op); global && global.isPublic())
    return PublicGlobal{op, global.getType(), global.getConstant()};
  auto lowered = dyn_cast<LLVM::GlobalOp>(op);
  if (!lowered || !lowered.isPublic() ||
      lowered.getLinkage() != LLVM::Linkage::External)
    return std::nullopt;
  Shape shape;
  Type element = withoutArrays(lowered.getType(), &shape);
  if (!isObservable(element) || !elementCount(shape))
    return std::nullopt;
  return PublicGlobal{op, MemRefType::get(shape, element),
                      lowered.getConstant()};
}

std::vector<PublicGlobal> findPublicGlobals(ModuleOp module) {
  std::vector<PublicGlobal> globals;
  forEachTopLevelOp(module, [&](Operation *op) {
    std::optional<PublicGlobal> global = asPublicGlobal(op);
    if (global && global->type.getLayout().isIdentity() &&
        isObservable(global->type))
      globals.push_back(*global);
  });
  return globals;
}

static bool hasNarrowedIndices(MemRefType type, Operation *actual) {
  auto lowered = dyn_cast<LLVM::GlobalOp>(actual);
  return lowered && getElementTypeOrSelf(type.getElementType()).isIndex() &&
         ScalarType::of(withoutArrays(lowered.getType())).width <
             ScalarType::of(type).width;
}

std::optional<Datum> readGlobal(Machine &machine, const PublicGlobal &global,
                                Operation *actual) {
  MemRefType type = global.type;
  if (!isGlobal(actual))
    machine.undefined("public global @" +
                      SymbolTable::getSymbolName(global.op).getValue() +
                      " is gone");
  else if (hasNarrowedIndices(type, actual))
    machine.unsupported("a global of indices that have been narrowed");
  if (machine.fault)
    return std::nullopt;
  auto address = machine.addressOf(actual);
  auto view = layOut(machine, type, type.getShape(), {});
  if (!address || !view)
    return std::nullopt;
  view->aligned = *address;
  return readBuffer(machine, *view,
                    machine.program.formats[type.getElementType()]);
}

} // namespace assay
