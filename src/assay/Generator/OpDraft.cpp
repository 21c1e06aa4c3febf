#include "assay/Generator/KernelWriter.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;

namespace assay::gen {

OpDraft::OpDraft(KernelWriter &writer, StringRef name)
    : k(writer), state(writer.module().getLoc(), name) {}

OpDraft &OpDraft::with(Value operand) {
  return with(operand ? ValueRange(operand) : ValueRange());
}

OpDraft &OpDraft::with(ValueRange operands) {
  state.addOperands(operands);
  groups.push_back(operands.size());
  return *this;
}

OpDraft &OpDraft::mixed(StringRef name, ArrayRef<OpFoldResult> list) {
  auto [numbers, values] = decomposeMixedValues(list);
  return with(values).array(name, numbers);
}

OpDraft &OpDraft::set(StringRef name, Attribute attribute) {
  if (attribute)
    state.attributes.set(name, attribute);
  return *this;
}

OpDraft &OpDraft::array(StringRef name, ArrayRef<int64_t> numbers) {
  return set(name, k.builder().getDenseI64ArrayAttr(numbers));
}

OpDraft &OpDraft::integer(StringRef name, int64_t number, unsigned width) {
  return set(name, IntegerAttr::get(k.builder().getIntegerType(width),
                                    APInt(64, number).sextOrTrunc(width)));
}

OpDraft &OpDraft::flag(StringRef name, unsigned percent) {
  return k.chance(percent) ? set(name, k.builder().getUnitAttr()) : *this;
}

OpDraft &OpDraft::boolean(StringRef name, unsigned percent) {
  return set(name, k.builder().getBoolAttr(k.chance(percent)));
}

OpDraft &OpDraft::regions(unsigned count) {
  for (unsigned region = 0; region < count; ++region)
    state.addRegion();
  return *this;
}

OpDraft &OpDraft::successors(BlockRange blocks) {
  state.addSuccessors(blocks);
  return *this;
}

Operation *OpDraft::make(TypeRange results) {
  state.addTypes(results);
  if (state.name.hasTrait<OpTrait::AttrSizedOperandSegments>())
    set("operandSegmentSizes", k.builder().getDenseI32ArrayAttr(groups));
  for (StringAttr name : state.name.getAttributeNames()) {
    KernelAttribute draw =
        k.rules().findAttribute(state.name.getDialectNamespace(), name);
    if (draw && !state.attributes.get(name))
      set(name, draw(k));
  }
  return k.builder().create(state);
}

Value OpDraft::give(Type type, ArrayRef<int64_t> extents) {
  Value result = make(type)->getResult(0);
  return extents.empty() ? result : k.setExtents(result, extents);
}

Operation *OpDraft::makeLike(ValueRange models) {
  Operation *op = make(TypeRange(models));
  for (auto [result, model] : llvm::zip(op->getResults(), models))
    k.setExtents(result, k.extentsOf(model));
  return op;
}

Value OpDraft::giveLike(Value model) { return makeLike(model)->getResult(0); }

} // namespace assay::gen
