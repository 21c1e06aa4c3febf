// Functions and calls. A function is written when its first call is, so the
// call graph has no cycle but those that count down.

#include "assay/Generator/Emitters/Emitters.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IRMapping.h"

namespace assay::gen {

/// How many ops one call of an entry point may execute, roughly.
constexpr unsigned programCost = 2000;
/// The deepest recursion, and a mask that gives it.
constexpr unsigned recursionDepth = 3;

static bool returnsBuffer(const Function &function) {
  return llvm::any_of(function.results, [](const Slot &slot) {
    return isa<BaseMemRefType>(slot.type);
  });
}

static bool canCall(Writer &w, const Function &callee) {
  return llvm::all_of(callee.parameters,
                      [&](const Slot &slot) { return w.canPick(slot.type); });
}

static Values call(Writer &w, Function &callee, ValueRange arguments) {
  w.frame->cost += w.frame->trips * callee.cost;
  return w
      .make<func::CallOp>(callee.op.getSymNameAttr(), typesOf(callee.results),
                          arguments)
      .getResults();
}

static void addAttributes(Writer &w, func::FuncOp op) {
  StringAttr name = w.builder.getStringAttr("assay.tag");
  for (unsigned i = 0; i < op.getNumArguments(); ++i)
    if (w.chance(50))
      op.setArgAttr(i, name, w.builder.getI32IntegerAttr(w.below(3)));
  for (unsigned i = 0; i < op.getNumResults(); ++i)
    if (w.chance(40))
      op.setResultAttr(i, name, w.builder.getI32IntegerAttr(w.below(3)));
}

/// Starts a function, and calls `write` in its scope, with its parameters
/// pooled. `write` draws the results and adds the statements.
static Function &writeFunction(Writer &w, const Slots &parameters,
                               function_ref<void(Function &)> write) {
  Function &function = w.functions.emplace_back();
  function.parameters = parameters;

  function.op = w.declare<func::FuncOp>(
      "f", w.builder.getFunctionType(typesOf(parameters), {}));
  Frame frame, *caller = w.frame;
  frame.function = &function;
  frame.nesting = caller->function ? caller->nesting + 1 : 0;
  frame.costLimit =
      (caller->costLimit - std::min(caller->cost, caller->costLimit)) /
      caller->trips;
  w.frame = &frame;
  {
    Block *entry = function.op.addEntryBlock();
    Scope scope(w, entry);
    w.receive(entry->getArguments(), parameters);
    for (Entry &parameter : frame.pool)
      parameter.lifetime = 0;
    write(function);
    w.make<func::ReturnOp>(w.leaveFunction());
  }
  w.frame = caller;
  function.op.setType(w.builder.getFunctionType(
      function.op.front().getArgumentTypes(), typesOf(function.results)));
  if (w.has(Feature::SignatureAttributes))
    addAttributes(w, function.op);
  if (caller->function) {
    function.op.setPrivate();
    // Callees come before their callers and after them.
    if (w.chance(30))
      function.op->moveAfter(caller->function->op);
  }
  function.cost = frame.cost;
  function.finished = true;
  return function;
}

/// Arguments for a call of the function being written, or of one with its
/// parameters: mostly its own, so that they stay equal, dead or constant.
static Values forwardArguments(Writer &w, Value count) {
  Function &self = *w.frame->function;
  Values arguments(self.op.getArguments());
  for (Value &argument : llvm::drop_end(arguments))
    if (w.chance(35) && w.canPick(argument.getType()))
      argument = w.pick(argument.getType());
  arguments.back() = count;
  return arguments;
}

/// A function that only passes a call on to `target`, which closes a cycle.
static Function &writeRelay(Writer &w, Function &target) {
  Function &relay = w.functions.emplace_back(target);
  relay.op = w.declare<func::FuncOp>(
      "f", w.builder.getFunctionType(typesOf(target.parameters),
                                     typesOf(target.results)));
  relay.op.setPrivate();
  Block *entry = relay.op.addEntryBlock();
  Scope scope(w, entry);
  w.make<func::ReturnOp>(call(w, target, entry->getArguments()));
  return relay;
}

/// Calls the function being written while its last parameter counts down.
static void recurse(Writer &w, Function &self) {
  self.resultsFixed = true;
  Value count = self.op.getArguments().back();
  Type type = count.getType();
  count = w.make<arith::AndIOp>(count, w.integer(type, recursionDepth));
  Value more = w.make<arith::CmpIOp>(arith::CmpIPredicate::ne, count,
                                     w.integer(type, 0));
  auto step = [&] {
    Value less = w.make<arith::SubIOp>(count, w.integer(type, 1));
    Function &callee = w.chance(30) ? writeRelay(w, self) : self;
    Values arguments = forwardArguments(w, less);
    w.receive(call(w, callee, arguments), self.results);
    return w.leave(self.results);
  };
  w.receive(ifElse(w, more, typesOf(self.results), step,
                   [&] { return w.leave(self.results); }),
            self.results);
}

/// Buffers that are live together, of which each exit returns its own.
static void prepareResults(Writer &w, const Function &function) {
  for (const Slot &slot : function.results)
    if (slot.owned)
      for (unsigned count = w.below(3); count > 0; --count)
        adoptBuffer(w, freshBuffer(w, slot.type), /*owned=*/true);
}

static bool isEntryType(Type type) {
  if (auto tuple = dyn_cast<TupleType>(type))
    return llvm::all_of(tuple, isEntryType);
  if (auto buffer = dyn_cast<MemRefType>(type))
    return buffer.hasStaticShape() && buffer.getLayout().isIdentity();
  if (auto tensor = dyn_cast<TensorType>(type))
    return tensor.hasStaticShape();
  return isScalar(type);
}

static Function &writeCallee(Writer &w) {
  Slots parameters =
      w.slots(Passage::Parameters, w.choices.between(0, 7) / 2 + 1);
  if (w.chance(8))
    parameters.clear();
  bool isRecursive = w.frame->trips <= 4 && w.maybe(Feature::Recursion, 50);
  if (isRecursive)
    parameters.push_back({w.builder.getI64Type()});
  Function &callee = writeFunction(w, parameters, [&](Function &function) {
    if (isRecursive)
      w.frame->trips = recursionDepth + 1;
    function.results = w.slots(Passage::Results, w.choices.oneOf({1, 1, 2, 0}));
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

/// A copy of a function under a new name, perhaps with one result changed.
static Function &writeTwin(Writer &w, Function &original) {
  Function &twin = w.functions.emplace_back(original);
  twin.op = w.declare<func::FuncOp>("f", original.op.getFunctionType());
  twin.op.setPrivate();
  IRMapping mapping;
  original.op.getBody().cloneInto(&twin.op.getBody(), mapping);
  twin.op.getBody().walk([&](Operation *) { ++w.opCount; });
  auto exit = dyn_cast<func::ReturnOp>(twin.op.getBody().back().back());
  if (!exit || exit.getNumOperands() == 0 || !w.chance(50))
    return twin;
  OpOperand &last = exit->getOpOperands().back();
  if (Type type = last.get().getType(); isScalar(type)) {
    OpBuilder::InsertionGuard guard(w.builder);
    w.builder.setInsertionPoint(exit);
    last.set(combine(w, last.get(),
                     w.make<arith::ConstantOp>(drawLiteral(w.choices, type))));
  }
  return twin;
}

Value makeFunctionValue(Writer &w, FunctionType type) {
  SmallVector<func::FuncOp> candidates;
  for (Function &function : w.functions)
    if (function.finished && function.op.getFunctionType() == type)
      candidates.push_back(function.op);
  return w.make<func::ConstantOp>(type, w.choices.among(candidates).getName());
}

static void callOnce(Writer &w, Function &callee) {
  if (!canCall(w, callee))
    return;
  Values arguments = w.supply(callee.parameters);
  if (!w.maybe(Feature::AddressTaken, 35))
    return w.receive(call(w, callee, arguments), callee.results);
  Value pointer = w.make<func::ConstantOp>(callee.op.getFunctionType(),
                                           callee.op.getName());
  if (!returnsBuffer(callee))
    w.offer(pointer);
  w.frame->cost += w.frame->trips * callee.cost;
  w.receive(w.make<func::CallIndirectOp>(pointer, arguments).getResults(),
            callee.results);
}

void callOn(Writer &w, Value buffer, function_ref<void(Value)> write) {
  Function &callee =
      writeFunction(w, Slots{Slot{buffer.getType()}}, [&](Function &function) {
        write(function.op.getArgument(0));
      });
  w.receive(call(w, callee, buffer), callee.results);
}

static void emitCall(Writer &w) {
  SmallVector<Function *> known;
  for (Function &function : w.functions)
    if (function.finished && w.canAfford(function.cost))
      known.push_back(&function);
  bool canWrite = w.frame->nesting < 2 && w.opCount < w.opLimit;
  if (!known.empty() && (!canWrite || !w.chance(45))) {
    Function &callee = *w.choices.among(known);
    bool isTwin = canWrite && callee.cost < 30 && w.chance(20);
    return callOnce(w, isTwin ? writeTwin(w, callee) : callee);
  }
  if (!canWrite)
    return;
  Function &callee = writeCallee(w);
  callOnce(w, callee);
  if (w.chance(45) && w.canAfford(callee.cost))
    callOnce(w, callee);
}

/// Calls a function value that may have come through a branch or a call.
static void emitIndirectCall(Writer &w) {
  auto pointer = w.find([&](const Entry &entry) {
    auto type = dyn_cast<FunctionType>(entry.value.getType());
    return type && llvm::all_of(type.getInputs(),
                                [&](Type input) { return w.canPick(input); });
  });
  if (!pointer || w.frame->trips > 4)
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
    Slots results = w.slots(Passage::Results, 1);
    llvm::erase_if(results,
                   [](const Slot &slot) { return isa<TensorType>(slot.type); });
    Slots parameters = w.slots(Passage::Parameters, w.below(3));
    w.declare<func::FuncOp>("ext", w.builder.getFunctionType(
                                       typesOf(parameters), typesOf(results)))
        .setPrivate();
  } else if (w.frame->nesting == 0 && w.opCount < w.opLimit) {
    writeCallee(w);
  }
}

static func::CallOp callDeclaration(Writer &w, ValueRange arguments,
                                    TypeRange results) {
  FunctionType type = w.builder.getFunctionType(arguments.getTypes(), results);
  auto *known = llvm::find_if(w.declarations, [&](func::FuncOp declaration) {
    return declaration.getFunctionType() == type;
  });
  if (known == w.declarations.end() || w.chance(20)) {
    known = &w.declarations.emplace_back(w.declare<func::FuncOp>("ext", type));
    known->setPrivate();
  }
  return w.make<func::CallOp>(*known, arguments);
}

void callExternal(Writer &w, Value argument) {
  callDeclaration(w, argument, {});
}

static void emitExternalCall(Writer &w) {
  Values arguments{w.pick(w.maybe(Feature::Tuples, 40)
                              ? w.tupleType(false, false)
                              : w.scalarType())};
  // The callee is shown a buffer's contents, so stores before it are not dead.
  if (w.maybe(Feature::MemRefs, 30))
    if (auto buffer = findBuffer(w, /*forWriting=*/true, isEntryType))
      arguments.push_back(buffer->value);
  if (w.maybe(Feature::RepeatedValues, 40))
    arguments.push_back(Value(arguments[0]));
  Type result = w.integerType();
  for (unsigned count = 1 + w.chance(30); count > 0; --count) {
    Value answer = callDeclaration(w, arguments, result).getResult(0);
    if (!w.chance(25))
      w.offer(answer);
  }
}

void writeMain(Writer &w) {
  Frame outside;
  outside.costLimit = programCost;
  w.frame = &outside;
  Slots parameters = w.slots(Passage::EntryParameters, w.below(3));
  // Something that the pass cannot know, to compute from.
  if (w.chance(92))
    parameters.push_back({w.builder.getI64Type()});
  Function &main = writeFunction(w, parameters, [&](Function &function) {
    for (Entry &parameter : w.frame->pool) {
      parameter.pending = false;
      // Nothing calls `main`, so its buffers are distinct.
      parameter.root = parameter.value.getAsOpaquePointer();
    }
    unsigned count = w.chance(35);
    count += w.maybe(Feature::TensorResults, 100);
    function.results = w.slots(Passage::Results, count);
    for (Slot &slot : function.results)
      slot.dead = false;
    w.statements(w.opLimit);
    observePrivateGlobals(w);
  });
  main.op.setName("main");
  w.frame = nullptr;
}

ArrayRef<Row> callRows() {
  static constexpr Row rows[] = {
      {Feature::Calls, 14, emitCall},
      {Feature::AddressTaken, 3, emitIndirectCall},
      {Feature::UncalledFunctions, 3, emitUncalled},
      {Feature::Declarations, 3, emitExternalCall},
  };
  return rows;
}

} // namespace assay::gen
