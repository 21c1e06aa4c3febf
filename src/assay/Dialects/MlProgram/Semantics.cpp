// The globals of `ml_program`, to which TOSA's variables are lowered.

#include "assay/Dialects/MlProgram/Semantics.h"

#include "assay/Dialects/Common/Variables.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace mlir;
using namespace mlir::ml_program;

namespace assay::dialects {

static std::optional<uint64_t> setUpGlobal(GlobalOp op, Machine &machine) {
  Attribute value = op.getValueAttr();
  if (!value || isa<ExternAttr>(value))
    return setUpDeclaredVariable(machine, {op, op.getType()});
  return setUpVariable(machine, {op, op.getType()}, value);
}

template <typename Op>
static Variable variableOf(Op op, Frame &frame) {
  GlobalOp global = op.getGlobalOp(frame.machine.program.symbols);
  return {global, global.getType()};
}

template <typename Op>
static bool runLoad(Op op, Frame &frame) {
  return frame.set(op.getResult(),
                   readVariable(frame.machine, variableOf(op, frame)));
}

static bool runStore(GlobalStoreOp op, Frame &frame) {
  const Datum &value = frame[op.getValue()];
  return frame.machine.steer(value, "a tensor") &&
         writeVariable(frame.machine, variableOf(op, frame), value);
}

void addMlProgramSemantics(Semantics &table) {
  table.addGlobal(setUpGlobal, {.modelled = "sym_name type value",
                                .ignored = "is_mutable sym_visibility"});
  table.add(runLoad<GlobalLoadOp>, {.modelled = "global"});
  table.add(runLoad<GlobalLoadConstOp>, {.modelled = "global"});
  table.add(runStore, {.modelled = "global"});
}

} // namespace assay::dialects
