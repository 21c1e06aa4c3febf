#include "assay/Dialects/Common/Calling.h"

#include "assay/Interpreter/Frame.h"
#include "mlir/Interfaces/CallInterfaces.h"

using namespace mlir;

namespace assay::dialects {

/// The function that an indirect call reaches; null if the run has ended.
static FunctionOpInterface findCallee(Machine &machine, const Datum &pointer,
                                      CallOpInterface call) {
  FunctionOpInterface callee = machine.functionAt(pointer);
  if (!callee || (llvm::equal(callee.getArgumentTypes(),
                              call.getArgOperands().getTypes()) &&
                  llvm::equal(callee.getResultTypes(), call->getResultTypes())))
    return callee;
  machine.undefined(Hazard::BadCall, "call of @" + callee.getName() +
                                         " through a pointer of another type");
  return nullptr;
}

static bool makeCall(Machine &machine, FunctionOpInterface callee,
                     ArrayRef<Datum> arguments, Data &results, Operation *site,
                     const CallGuard &guard) {
  if (arguments.size() != callee.getNumArguments())
    return machine.unsupported("a variadic call of @" + callee.getName());
  auto proceed = [&](ArrayRef<Datum> passed) {
    return machine.call(callee, passed, results, site);
  };
  return guard ? guard(machine, arguments, results, proceed)
               : proceed(arguments);
}

Step decodeCallWithEffects(Operation *op, Decoder &code, Effects effects) {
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
  CallGuard guard = decodePromises(
      {operands.getTypes(), op->getResultTypes(), call.getArgAttrsAttr(),
       call.getResAttrsAttr(), effects, direct && direct.isExternal()},
      code.program);
  return [=, in = code.operands(operands),
          out = code[op->getResults()]](Frame &frame) {
    FunctionOpInterface callee =
        direct ? direct : findCallee(frame.machine, frame[pointer], call);
    if (!callee)
      return false;
    Data arguments, results;
    for (Slot slot : in)
      arguments.push_back(frame.take(slot));
    if (!makeCall(frame.machine, callee, arguments, results, op, guard))
      return false;
    frame.assign(out, results);
    return true;
  };
}

Step decodeCall(Operation *op, Decoder &code) {
  return decodeCallWithEffects(op, code, {});
}

Step decodeAddress(Operation *op, Decoder &code, SymbolRefAttr name) {
  Operation *symbol = code.program.symbols.lookupNearestSymbolFrom(op, name);
  return [symbol, result = code[op->getResult(0)]](Frame &frame) {
    auto address = frame.machine.addressOf(symbol);
    if (address)
      frame[result] = Datum::ofIndex(*address);
    return address.has_value();
  };
}

} // namespace assay::dialects
