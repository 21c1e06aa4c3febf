#include "assay/Dialects/Common/Variables.h"

#include "assay/Interpreter/Buffers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::dialects {

static const Format &elementOf(Machine &machine, Variable variable) {
  return machine.program.formats[getElementTypeOrSelf(variable.type)];
}

static View viewAt(uint64_t address, Variable variable) {
  View view;
  view.allocated = view.aligned = address;
  view.sizes = Shape(cast<ShapedType>(variable.type).getShape());
  view.strides = rowMajorStrides(view.sizes);
  return view;
}

static std::optional<uint64_t> allocate(Machine &machine, Variable variable) {
  auto type = dyn_cast<RankedTensorType>(variable.type);
  if (!type || !type.hasStaticShape()) {
    machine.unsupported("a variable that is no tensor of a static shape");
    return std::nullopt;
  }
  const Format &element = elementOf(machine, variable);
  return machine.allocate(
      llvm::SaturatingMultiply<uint64_t>(
          elementCount(type.getShape()).value_or(INT64_MAX), element.size),
      element.alignment, Allocation::Global, variable.symbol);
}

static std::optional<uint64_t> initialise(Machine &machine, Variable variable,
                                          uint64_t address,
                                          const std::optional<Datum> &tensor) {
  if (!tensor || !writeBuffer(machine, viewAt(address, variable),
                              elementOf(machine, variable), *tensor))
    return std::nullopt;
  return address;
}

std::optional<uint64_t> setUpVariable(Machine &machine, Variable variable,
                                      Attribute initial) {
  std::optional<uint64_t> address = allocate(machine, variable);
  if (!address || !initial)
    return address;
  auto elements = dyn_cast<ElementsAttr>(initial);
  if (!elements) {
    machine.unsupported("an initial value that is no tensor");
    return std::nullopt;
  }
  return initialise(machine, variable, *address,
                    machine.constant(elements, elements.getType()));
}

std::optional<uint64_t> setUpDeclaredVariable(Machine &machine,
                                              Variable variable) {
  std::optional<uint64_t> address = allocate(machine, variable);
  if (!address)
    return std::nullopt;
  const Format &element = elementOf(machine, variable);
  Format all{Format::Sequence, element.scalar};
  all.fields = {&element};
  return initialise(
      machine, variable, *address,
      machine.declaredValue(SymbolTable::getSymbolName(variable.symbol),
                            machine.poisonOf(variable.type), all));
}

std::optional<Datum> readVariable(Machine &machine, Variable variable) {
  std::optional<uint64_t> address = machine.addressOf(variable.symbol);
  if (!address)
    return std::nullopt;
  return readBuffer(machine, viewAt(*address, variable),
                    elementOf(machine, variable));
}

bool writeVariable(Machine &machine, Variable variable, const Datum &tensor) {
  std::optional<uint64_t> address = machine.addressOf(variable.symbol);
  return address && writeBuffer(machine, viewAt(*address, variable),
                                elementOf(machine, variable), tensor);
}

} // namespace assay::dialects
