#include "assay/Dialects/Common/KernelElementwise.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {

Type withElement(Type type, Type element) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped ? shaped.clone(element) : element;
}

Value giveAs(KernelWriter &k, OpDraft &draft, Value model, Type element) {
  return draft.give(withElement(model.getType(), element), k.extentsOf(model));
}

Values pickAlike(KernelWriter &k, const Want &want, unsigned count) {
  Values operands = {k.pick(want)};
  while (operands.size() < count)
    operands.push_back(k.like(operands.front()));
  if (k.chance(30))
    std::swap(operands.front(), operands.back());
  return operands;
}

void addElementwise(KernelRules &rules, StringRef dialect, const Want &shapes,
                    ArrayRef<Elementwise> rows) {
  for (const Elementwise &row : rows) {
    Want want = shapes;
    want.elements = row.elements;
    rules.add(dialect, row.names, [want, row](KernelWriter &k) {
      Values operands = pickAlike(k, want, row.arity);
      Type element = row.isTest ? k.builder().getI1Type()
                                : getElementTypeOrSelf(operands[0]);
      giveAs(k, k.op().with(operands), operands[0], element);
    });
  }
}

static bool changesWidthAs(Conversion::Width wanted, Type from, Type to) {
  switch (wanted) {
  case Conversion::Wider:
    return widthOf(to) > widthOf(from);
  case Conversion::Narrower:
    return widthOf(to) < widthOf(from);
  case Conversion::Same:
    return widthOf(to) == widthOf(from);
  default:
    return to.isIndex() != from.isIndex() || !to.isIndex();
  }
}

static void emitConversion(KernelWriter &k, const Want &want,
                           const Conversion &row) {
  Value source = k.pick(want);
  Type from = getElementTypeOrSelf(source);
  bool isIndexCast = row.from & row.to & element::index;
  unsigned kinds = isIndexCast && !from.isIndex() ? element::index : row.to;
  for (unsigned tried = 0; tried < 12; ++tried) {
    Type to = k.drawElement(kinds);
    if (changesWidthAs(row.width, from, to) && (to != from || tried > 2)) {
      giveAs(k, k.op().with(source), source, to);
      return;
    }
  }
  k.reject();
}

void addConversions(KernelRules &rules, StringRef dialect, const Want &shapes,
                    ArrayRef<Conversion> rows) {
  for (const Conversion &row : rows) {
    Want want = shapes;
    want.elements = row.from;
    rules.add(dialect, row.names,
              [want, row](KernelWriter &k) { emitConversion(k, want, row); });
  }
}

void writeChain(KernelWriter &k, Value first, ArrayRef<StringRef> layers) {
  unsigned left = 3 + k.below(6);
  Value last = first;
  for (unsigned tried = 0; left > 0 && tried < 20; ++tried) {
    Operation *op = k.add(k.choices().among(layers), last);
    if (op && op->getNumResults() > 0) {
      last = op->getResult(0);
      --left;
    }
  }
}

} // namespace assay::gen
