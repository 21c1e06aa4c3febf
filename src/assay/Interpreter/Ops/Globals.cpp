#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Ops/Ops.h"
#include "assay/Interpreter/Runtime.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

static std::optional<uint64_t> setUpBuffer(memref::GlobalOp global,
                                           Machine &machine) {
  MemRefType type = global.getType();
  const Format &element = machine.program.formats[type.getElementType()];
  auto buffer = allocateBuffer(machine, type, type.getShape(), {},
                               global.getAlignment().value_or(0),
                               Allocation::Global, global);
  if (!buffer)
    return std::nullopt;
  if (!global.isExternal() && !global.isUninitialized()) {
    auto contents = machine.constant(*global.getInitialValue(), type);
    if (!contents || !writeBuffer(machine, *buffer, element, *contents))
      return std::nullopt;
  }
  machine.memory.find(buffer->aligned)->isConstant = global.getConstant();
  return buffer->aligned;
}

/// The value of a global that has an attribute or an initializer region.
static std::optional<Datum> initialValue(Machine &machine,
                                         LLVM::GlobalOp global) {
  if (Attribute value = global.getValueOrNull())
    return machine.constant(value, global.getType());
  Decoder code(machine.program, global.getInitializerRegion());
  Frame frame(machine, code);
  const DecodedBlock *last =
      frame.run(code.body(global.getInitializerRegion()));
  return last ? std::optional(frame[last->yielded[0]]) : std::nullopt;
}

static std::optional<uint64_t> setUpVariable(LLVM::GlobalOp global,
                                             Machine &machine) {
  const Format &format = machine.program.formats[global.getType()];
  auto address = machine.allocate(
      format.size, global.getAlignment().value_or(format.alignment),
      Allocation::Global, global);
  if (!address)
    return std::nullopt;
  if (global.getValueOrNull() || global.getInitializerBlock()) {
    auto value = initialValue(machine, global);
    if (!value || !machine.store(*address, format, regroup(*value, format)))
      return std::nullopt;
  }
  machine.memory.find(*address)->isConstant = global.getConstant();
  return address;
}

void addGlobalOps(Semantics &table) {
  table.addGlobal(setUpBuffer, {});
  table.addGlobal(setUpVariable, {});
  table.addLibrary(callRuntime);
}

} // namespace assay
