// Calls and addresses of symbols, for `func` and `llvm`.

#include "assay/Interpreter/Ops/Ops.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace assay {

static Step decodeCall(Operation *op, Decoder &code) {
  auto call = cast<CallOpInterface>(op);
  FunctionOpInterface direct;
  Slot pointer{};
  if (auto value = dyn_cast<Value>(call.getCallableForCallee()))
    pointer = code[value];
  else
    direct = dyn_cast_if_present<FunctionOpInterface>(
        call.resolveCallableInTable(&code.program.symbols));
  if (!direct && !isa<Value>(call.getCallableForCallee()))
    return Decoder::unsupported(op, "a callee that is no function");

  OperandRange operands = call.getArgOperands();
  return [=, in = code.operands(operands),
          out = code[op->getResults()]](Frame &frame) {
    Machine &machine = frame.machine;
    FunctionOpInterface callee =
        direct ? direct : machine.functionAt(frame[pointer]);
    if (!callee)
      return false;
    if (!direct &&
        (!llvm::equal(callee.getArgumentTypes(), operands.getTypes()) ||
         !llvm::equal(callee.getResultTypes(), op->getResultTypes())))
      return machine.undefined("call of @" + callee.getName() +
                               " through a pointer of another type");
    if (in.size() != callee.getNumArguments())
      return machine.unsupported("a variadic call of @" + callee.getName());
    Data arguments, results;
    for (Slot slot : in)
      arguments.push_back(frame.take(slot));
    if (!machine.call(callee, arguments, results, op))
      return false;
    frame.assign(out, results);
    return true;
  };
}

static Step decodeAddress(Operation *op, Decoder &code, StringRef attribute) {
  auto name = op->getAttrOfType<SymbolRefAttr>(attribute);
  Operation *symbol = code.program.symbols.lookupNearestSymbolFrom(op, name);
  return [symbol, result = code[op->getResult(0)]](Frame &frame) {
    auto address = frame.machine.addressOf(symbol);
    if (address)
      frame[result] = Datum::ofIndex(*address);
    return address.has_value();
  };
}

void addCallOps(Semantics &table) {
  for (const char *name : {"func.call", "func.call_indirect", "llvm.call"})
    table.add(name, decodeCall);
  table.add("func.constant", [](Operation *op, Decoder &code) {
    return decodeAddress(op, code, "value");
  });
  table.add("llvm.mlir.addressof", [](Operation *op, Decoder &code) {
    return decodeAddress(op, code, "global_name");
  });
}

} // namespace assay
