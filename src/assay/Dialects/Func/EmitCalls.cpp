// Calls: direct, indirect and external.

#include "assay/Dialects/Func/Emitters.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/Tuples/Emitters.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace assay::gen {

static bool returnsBuffer(const Function &function) {
  return llvm::any_of(function.results, [](const Port &port) {
    return isa<BaseMemRefType>(port.type);
  });
}

static bool canCall(Writer &w, const Function &callee) {
  return llvm::all_of(callee.parameters,
                      [&](const Port &port) { return w.canPick(port.type); });
}

static Value makeFunctionValue(Writer &w, Type type) {
  SmallVector<func::FuncOp> candidates;
  for (Function &function : functionsOf(w))
    if (function.finished && function.op.getFunctionType() == type)
      candidates.push_back(function.op);
  return w.make<func::ConstantOp>(type,
                                  w.choices().among(candidates).getName());
}

static void callOnce(Writer &w, Function &callee) {
  if (!canCall(w, callee))
    return;
  Values arguments = supply(w, callee.parameters);
  if (!w.maybe(Feature::AddressTaken, 35))
    return receive(w, callFunction(w, callee, arguments), callee.results);
  Value pointer = w.make<func::ConstantOp>(callee.op.getFunctionType(),
                                           callee.op.getName());
  if (!returnsBuffer(callee))
    w.offer(pointer);
  w.budget().charge(callee.cost);
  receive(w, w.make<func::CallIndirectOp>(pointer, arguments).getResults(),
          callee.results);
}

static void emitCall(Writer &w) {
  SmallVector<Function *> known;
  for (Function &function : functionsOf(w))
    if (function.finished && w.budget().canAfford(function.cost))
      known.push_back(&function);
  bool canWrite = w.callDepth() < 3 && w.budget().hasRoom();
  if (!known.empty() && (!canWrite || !w.chance(45))) {
    Function &callee = *w.choices().among(known);
    bool isTwin = canWrite && callee.cost < 30 && w.chance(20);
    return callOnce(w, isTwin ? writeTwin(w, callee) : callee);
  }
  if (!canWrite)
    return;
  Function &callee = writeCallee(w);
  callOnce(w, callee);
  if (w.chance(45) && w.budget().canAfford(callee.cost))
    callOnce(w, callee);
}

/// Calls a function value that may have come through a branch or a call.
static void emitIndirectCall(Writer &w) {
  auto pointer = w.pool().find([&](const Pooled &pooled) {
    auto type = dyn_cast<FunctionType>(pooled.value.getType());
    return type && llvm::all_of(type.getInputs(),
                                [&](Type input) { return w.canPick(input); });
  });
  if (!pointer || w.budget().trips() > 4)
    return;
  Values arguments;
  for (Type type : cast<FunctionType>(pointer->value.getType()).getInputs())
    arguments.push_back(w.pick(type));
  for (Value result :
       w.make<func::CallIndirectOp>(pointer->value, arguments).getResults())
    w.offer(result);
}

static void emitUncalled(Writer &w) {
  if (w.maybe(Feature::Declarations, 40)) {
    // Upstream cannot bufferize a declaration that returns a tensor.
    Ports results = drawPorts(w, Boundary::Results, 1);
    llvm::erase_if(results,
                   [](const Port &port) { return isa<TensorType>(port.type); });
    Ports parameters = drawPorts(w, Boundary::Parameters, w.below(3));
    w.declare<func::FuncOp>("ext", w.builder().getFunctionType(
                                       typesOf(parameters), typesOf(results)))
        .setPrivate();
  } else if (w.callDepth() == 1 && w.budget().hasRoom()) {
    writeCallee(w);
  }
}

namespace {
/// The external functions that the program calls.
struct Declarations {
  SmallVector<func::FuncOp> all;
};
} // namespace

static func::CallOp callDeclaration(Writer &w, ValueRange arguments,
                                    TypeRange results) {
  FunctionType type =
      w.builder().getFunctionType(arguments.getTypes(), results);
  auto &declarations = w.state<Declarations>().all;
  auto *known = llvm::find_if(declarations, [&](func::FuncOp declaration) {
    return declaration.getFunctionType() == type;
  });
  if (known == declarations.end() || w.chance(20)) {
    known = &declarations.emplace_back(w.declare<func::FuncOp>("ext", type));
    known->setPrivate();
  }
  return w.make<func::CallOp>(*known, arguments);
}

void callExternal(Writer &w, Value argument) {
  callDeclaration(w, argument, {});
}

static void emitExternalCall(Writer &w) {
  Values arguments{w.pick(
      w.maybe(Feature::Tuples, 40)
          ? drawTupleType(w, /*allowDynamic=*/false, /*allowTensors=*/false)
          : w.types().drawScalar())};
  // The callee is shown a buffer's contents, so stores before it are not dead.
  if (w.maybe(Feature::MemRefs, 30))
    if (auto buffer = findBuffer(w, /*forWriting=*/true, isEntryType))
      arguments.push_back(buffer->value);
  if (w.maybe(Feature::RepeatedValues, 40))
    arguments.push_back(Value(arguments[0]));
  Type result = w.types().drawInteger();
  for (unsigned count = 1 + w.chance(30); count > 0; --count) {
    Value answer = callDeclaration(w, arguments, result).getResult(0);
    if (!w.chance(25))
      w.offer(answer);
  }
}

void addCallEmitters(Grammar &grammar) {
  grammar.addDialects<func::FuncDialect>();
  // A function value holds no data. Only a call of it has anything to observe.
  grammar.addType(
      {.name = "function",
       .matches = [](Type type) { return isa<FunctionType>(type); },
       .make = makeFunctionValue,
       .observe = [](Writer &, Value, function_ref<void(Value)>) {}});
  grammar.addEmitters({
      {"func", "call", Feature::Calls, 14, emitCall},
      {"func", "indirect-call", Feature::AddressTaken, 3, emitIndirectCall},
      {"func", "uncalled", Feature::UncalledFunctions, 3, emitUncalled},
      {"func", "external-call", Feature::Declarations, 3, emitExternalCall},
  });
}

} // namespace assay::gen
