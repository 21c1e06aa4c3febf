// The tuple ops of StableHLO and MHLO. They go by name, so that they serve the
// real dialects as well as the stand-ins.

#include "assay/Dialects/Tuples/Semantics.h"

using namespace mlir;

namespace assay::dialects {

static Step decodeTuple(Operation *op, Decoder &code) {
  if (op->getNumResults() != 1 || !isa<TupleType>(op->getResult(0).getType()))
    return Decoder::unsupported(op, "this result");
  return [in = code[op->getOperands()],
          result = code[op->getResult(0)]](Frame &frame) {
    std::vector<Datum> fields;
    for (Slot slot : in)
      fields.push_back(frame[slot]);
    frame[result] = Datum::ofFields(std::move(fields));
    return true;
  };
}

static Step decodeTupleElement(Operation *op, Decoder &code) {
  auto index = op->getAttrOfType<IntegerAttr>("index");
  auto tuple = op->getNumOperands() == 1 && op->getNumResults() == 1
                   ? dyn_cast<TupleType>(op->getOperand(0).getType())
                   : nullptr;
  if (!index || !tuple || index.getValue().uge(tuple.size()))
    return Decoder::unsupported(op, "this index");
  return
      [position = index.getValue().getZExtValue(), in = code[op->getOperand(0)],
       result = code[op->getResult(0)]](Frame &frame) {
        frame[result] = frame[in].aggregate().elements[position];
        return true;
      };
}

void addTuplesSemantics(Semantics &table) {
  table.add("stablehlo.tuple", decodeTuple);
  table.add("mhlo.tuple", decodeTuple);
  table.add("stablehlo.get_tuple_element", decodeTupleElement,
            {.modelled = "index"});
  table.add("mhlo.get_tuple_element", decodeTupleElement,
            {.modelled = "index"});
}

} // namespace assay::dialects
