// Writes functions. One is written when its first call is, so the call graph
// has no cycle but those that count down.

#include "assay/Dialects/Arith/EmitScalars.h"
#include "assay/Dialects/ControlFlow/Emitters.h"
#include "assay/Dialects/Func/Emitters.h"
#include "assay/Dialects/MemRef/EmitBuffers.h"
#include "assay/Dialects/MemRef/Emitters.h"
#include "assay/Dialects/Scf/EmitRegions.h"
#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;

namespace assay::gen {

/// The deepest recursion, and a mask that gives it.
constexpr unsigned recursionDepth = 3;

namespace {
struct Functions {
  std::deque<Function> all;
  Function *current = nullptr;
};
} // namespace

std::deque<Function> &functionsOf(Writer &w) {
  return w.state<Functions>().all;
}

Function &currentFunction(Writer &w) { return *w.state<Functions>().current; }

Values callFunction(Writer &w, Function &callee, ValueRange arguments) {
  w.budget().charge(callee.cost);
  return w
      .make<func::CallOp>(callee.op.getSymNameAttr(), typesOf(callee.results),
                          arguments)
      .getResults();
}

static void addAttributes(Writer &w, func::FuncOp op) {
  StringAttr name = w.builder().getStringAttr("assay.tag");
  for (unsigned i = 0; i < op.getNumArguments(); ++i)
    if (w.chance(50))
      op.setArgAttr(i, name, w.builder().getI32IntegerAttr(w.below(3)));
  for (unsigned i = 0; i < op.getNumResults(); ++i)
    if (w.chance(40))
      op.setResultAttr(i, name, w.builder().getI32IntegerAttr(w.below(3)));
}

void writeReturn(Writer &w) {
  Function &function = currentFunction(w);
  unsigned spare = w.callDepth() == 1 ? 6 : 1;
  if (std::exchange(function.resultsFixed, true))
    spare = 0;
  Values values = leaveFunction(w, function.results, spare);
  for (Value value : llvm::drop_begin(values, function.results.size()))
    function.results.push_back({value.getType()});
  w.make<func::ReturnOp>(values);
}

/// Starts a function whose body runs `trips` times for each call from outside,
/// and calls `write` in its scope, to draw the results and add the statements.
static Function &writeFunction(Writer &w, const Ports &parameters,
                               unsigned trips,
                               function_ref<void(Function &)> write) {
  Function &function = functionsOf(w).emplace_back();
  function.parameters = parameters;
  function.op = w.declare<func::FuncOp>(
      "f", w.builder().getFunctionType(typesOf(parameters), {}));
  Function *&current = w.state<Functions>().current;
  Function *caller = std::exchange(current, &function);
  {
    FunctionScope scope(w, function.op.addEntryBlock(), parameters, trips);
    write(function);
    writeReturn(w);
    function.cost = w.budget().cost();
  }
  current = caller;
  function.op.setType(w.builder().getFunctionType(
      function.op.front().getArgumentTypes(), typesOf(function.results)));
  if (w.has(Feature::SignatureAttributes))
    addAttributes(w, function.op);
  if (caller) {
    function.op.setPrivate();
    // Callees come before their callers and after them.
    if (w.chance(30))
      function.op->moveAfter(caller->op);
  }
  function.finished = true;
  return function;
}

/// Arguments for a call of the function being written, or of one with its
/// parameters: mostly its own, so that they stay equal, dead or constant.
static Values forwardArguments(Writer &w, Value count) {
  Function &self = currentFunction(w);
  Values arguments(self.op.getArguments());
  for (Value &argument : llvm::drop_end(arguments))
    if (w.chance(35) && w.canPick(argument.getType()))
      argument = w.pick(argument.getType());
  arguments.back() = count;
  return arguments;
}

/// A function that only passes a call on to `target`, which closes a cycle.
static Function &writeRelay(Writer &w, Function &target) {
  Function &relay = functionsOf(w).emplace_back(target);
  relay.op = w.declare<func::FuncOp>(
      "f", w.builder().getFunctionType(typesOf(target.parameters),
                                       typesOf(target.results)));
  relay.op.setPrivate();
  Block *entry = relay.op.addEntryBlock();
  Scope scope(w, entry);
  w.make<func::ReturnOp>(callFunction(w, target, entry->getArguments()));
  return relay;
}

/// Calls the function being written while its last parameter counts down.
static void recurse(Writer &w, Function &self) {
  self.resultsFixed = true;
  Value count = self.op.getArguments().back();
  Type type = count.getType();
  count = w.make<arith::AndIOp>(count, constantInt(w, type, recursionDepth));
  Value more = w.make<arith::CmpIOp>(arith::CmpIPredicate::ne, count,
                                     constantInt(w, type, 0));
  auto step = [&] {
    Value less = w.make<arith::SubIOp>(count, constantInt(w, type, 1));
    Function &callee = w.chance(30) ? writeRelay(w, self) : self;
    Values arguments = forwardArguments(w, less);
    receive(w, callFunction(w, callee, arguments), self.results);
    return leave(w, self.results);
  };
  receive(w,
          ifElse(w, more, typesOf(self.results), step,
                 [&] { return leave(w, self.results); }),
          self.results);
}

/// Buffers that are live together, of which each exit returns its own.
static void prepareResults(Writer &w, const Function &function) {
  for (const Port &port : function.results)
    if (port.owned)
      for (unsigned count = w.below(3); count > 0; --count)
        w.pool().addBuffer(freshBuffer(w, port.type), /*owned=*/true);
}

bool isEntryType(Type type) {
  if (auto tuple = dyn_cast<TupleType>(type))
    return llvm::all_of(tuple, isEntryType);
  if (auto buffer = dyn_cast<MemRefType>(type))
    return buffer.hasStaticShape() && buffer.getLayout().isIdentity();
  if (auto tensor = dyn_cast<TensorType>(type))
    return tensor.hasStaticShape();
  return isScalar(type);
}

Function &writeCallee(Writer &w) {
  Ports parameters =
      drawPorts(w, Boundary::Parameters, w.choices().between(0, 7) / 2 + 1);
  if (w.chance(8))
    parameters.clear();
  bool isRecursive = w.budget().trips() <= 4 && w.maybe(Feature::Recursion, 50);
  if (isRecursive)
    parameters.push_back({w.builder().getI64Type()});
  unsigned trips = isRecursive ? recursionDepth + 1 : 1;
  Function &callee =
      writeFunction(w, parameters, trips, [&](Function &function) {
        function.results =
            drawPorts(w, Boundary::Results, w.choices().oneOf({1, 1, 2, 0}));
        prepareResults(w, function);
        w.statements(w.below(4));
        if (isRecursive)
          recurse(w, function);
        if (w.maybe(Feature::SeveralExits, 55))
          emitEarlyExit(w);
        w.statements(w.below(3));
      });
  if (w.maybe(Feature::SeveralEntries, 50) &&
      llvm::all_of(callee.op.getArgumentTypes(), isEntryType))
    callee.op.setPublic();
  return callee;
}

Function &writeTwin(Writer &w, Function &original) {
  Function &twin = functionsOf(w).emplace_back(original);
  twin.op = w.declare<func::FuncOp>("f", original.op.getFunctionType());
  twin.op.setPrivate();
  IRMapping mapping;
  original.op.getBody().cloneInto(&twin.op.getBody(), mapping);
  twin.op.getBody().walk([&](Operation *) { w.budget().addOps(1); });
  auto exit = dyn_cast<func::ReturnOp>(twin.op.getBody().back().back());
  if (!exit || exit.getNumOperands() == 0 || !w.chance(50))
    return twin;
  OpOperand &last = exit->getOpOperands().back();
  if (Type type = last.get().getType(); isScalar(type)) {
    OpBuilder::InsertionGuard guard(w.builder());
    w.builder().setInsertionPoint(exit);
    last.set(
        combine(w, last.get(),
                w.make<arith::ConstantOp>(drawLiteral(w.choices(), type))));
  }
  return twin;
}

void callOn(Writer &w, Value buffer, function_ref<void(Value)> write) {
  Function &callee = writeFunction(
      w, Ports{Port{buffer.getType()}}, /*trips=*/1,
      [&](Function &function) { write(function.op.getArgument(0)); });
  receive(w, callFunction(w, callee, buffer), callee.results);
}

void writeMain(Writer &w) {
  Ports parameters = drawPorts(w, Boundary::EntryParameters, w.below(3));
  // Something that the pass cannot know, to compute from.
  if (w.chance(92))
    parameters.push_back({w.builder().getI64Type()});
  auto write = [&](Function &function) {
    unsigned count = w.chance(35);
    count += w.maybe(Feature::TensorResults, 100);
    function.results = drawPorts(w, Boundary::Results, count);
    for (Port &port : function.results)
      port.dead = false;
    w.statements(w.budget().opLimit());
    observePrivateGlobals(w);
  };
  writeFunction(w, parameters, /*trips=*/1, write).op.setName("main");
}

} // namespace assay::gen
