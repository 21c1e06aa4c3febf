#include "assay/Check/Observation.h"

#include "assay/Check/Inputs.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay {

Operation *findCounterpart(Operation *symbol, ModuleOp root, ModuleOp other,
                           SymbolTableCollection &symbols) {
  if (symbol == root)
    return other;
  Operation *parent = symbol->getParentOp();
  Operation *scope = findCounterpart(parent, root, other, symbols);
  if (!scope || !scope->hasTrait<OpTrait::SymbolTable>())
    return nullptr;
  if (auto name = symbol->getAttrOfType<StringAttr>("sym_name"))
    return symbols.lookupSymbolIn(scope, name);
  // Modules without names correspond by their order.
  auto unnamed = [](Operation *in) {
    return llvm::filter_to_vector(
        in->getRegion(0).getOps<ModuleOp>(),
        [](ModuleOp inner) { return !inner.getName(); });
  };
  auto here = unnamed(parent), there = unnamed(scope);
  size_t position = llvm::find(here, dyn_cast<ModuleOp>(symbol)) - here.begin();
  return position < there.size() ? there[position] : nullptr;
}

Side::Side(ModuleOp original, ModuleOp module, const RefinementOptions &options)
    : original(original), module(module), options(options) {
  original.walk<WalkOrder::PreOrder>([&](Operation *op) {
    auto global = dyn_cast<memref::GlobalOp>(op);
    if (global && global.isPublic() && !global.getConstant() &&
        global.getType().getLayout().isIdentity() &&
        isObservable(global.getType()))
      globals.emplace_back(
          op, findCounterpart(op, original, module, program.symbols));
    auto inner = dyn_cast<ModuleOp>(op);
    return inner && (inner == original || inner.isPublic())
               ? WalkResult::advance()
               : WalkResult::skip();
  });
}

/// `f` or `inner::f`, as a remap names a function.
static std::string pathOf(Operation *symbol, ModuleOp root) {
  auto name = symbol->getAttrOfType<StringAttr>("sym_name");
  std::string own = name ? name.str() : "";
  Operation *parent = symbol->getParentOp();
  return !parent || parent == root ? own : pathOf(parent, root) + "::" + own;
}

const Bridge *Side::bridgeTo(FunctionOpInterface function,
                             FunctionOpInterface actual, std::string &problem) {
  if (auto known = bridges.find(actual); known != bridges.end())
    return &known->second;
  auto remap = options.remaps.find(pathOf(function, original));
  bool isRemapped = module != original && remap != options.remaps.end();
  auto bridge = Bridge::derive(function, actual,
                               isRemapped ? &remap->second : nullptr, problem);
  return bridge ? &bridges.emplace(actual, std::move(*bridge)).first->second
                : nullptr;
}

static void record(Trace &trace, const Datum &leaf, Type type) {
  if (!isObservable(type))
    return;
  if (isShaped(type) && leaf.object)
    trace.record(" " + formatIndices(leaf.aggregate().shape));
  forEachScalar(leaf, [&, scalar = ScalarType::of(type)](const Datum &value) {
    trace.record(" ");
    trace.record(value, scalar);
  });
}

/// Records an external call, and answers it from its name and `ordinal` alone,
/// so that both sides get the same answer in their own conventions.
bool Side::answer(Machine &machine, FunctionOpInterface callee,
                  ArrayRef<Datum> arguments, Data &results, uint64_t ordinal) {
  auto declared = dyn_cast_if_present<FunctionOpInterface>(
      findCounterpart(callee, module, original, program.symbols));
  std::string problem;
  const Bridge *bridge = declared && declared.isExternal()
                             ? bridgeTo(declared, callee, problem)
                             : nullptr;
  if (!bridge)
    return machine.unsupported("a new external function, @" + callee.getName());

  Data given = toLeaves(callee.getArgumentTypes(), arguments);
  machine.trace.record(("call @" + callee.getName()).str());
  for (const Passage &passage : bridge->arguments) {
    if (passage.form == Passage::Dropped)
      return machine.unsupported("an external call that has lost an argument");
    auto leaf = bridge->decode(machine, passage, given, {});
    // The callee may use a buffer, and a lowered one cannot be seen to be
    // poison.
    if (!leaf || (isa<BaseMemRefType>(passage.original) &&
                  !machine.steer(*leaf, "a memref")))
      return false;
    record(machine.trace, *leaf, passage.original);
  }
  machine.trace.record("\n");

  Data leaves(bridge->resultTypes.size());
  for (auto [i, passage] : llvm::enumerate(bridge->results)) {
    auto leaf =
        drawAnswer(machine, callee.getName(), ordinal, passage.original, i);
    if (!leaf)
      return false;
    if (!passage.isOut) {
      if (!bridge->encode(machine, passage, *leaf, Allocation::Heap, leaves))
        return false;
      continue;
    }
    auto out =
        bridge->decodeView(machine, passage, given, leaf->aggregate().shape);
    if (!out || !machine.steer(*out, "a memref") ||
        !writeBuffer(machine, out->view(),
                     program.formats[passage.buffer.getElementType()], *leaf))
      return false;
  }
  results = bridge->packResults(leaves);
  return true;
}

/// One call across a bridge, from setting up its buffers to reading them back.
class Side::Run {
public:
  Run(Side &side, const Bridge &bridge, Machine &machine,
      const Observation *reference)
      : side(side), bridge(bridge), machine(machine), reference(reference),
        arguments(bridge.argumentTypes.size()) {}

  bool call(ArrayRef<Datum> inputs);
  bool readResults();
  bool readArguments();
  bool readGlobals();

  std::vector<Observation::Item> items;
  Data results;

private:
  ArrayRef<int64_t> expectedSizes(size_t result) const {
    const Datum *value = reference ? &reference->items[result].value : nullptr;
    return value && value->object && isShaped(reference->items[result].type)
               ? ArrayRef(value->aggregate().shape)
               : ArrayRef<int64_t>();
  }
  void aliasMergedBuffers();
  bool add(const Twine &label, Type type, std::optional<Datum> value) {
    if (value)
      items.push_back({label.str(), type, std::move(*value)});
    return value.has_value();
  }

  Side &side;
  const Bridge &bridge;
  Machine &machine;
  const Observation *reference;
  Data arguments;
  std::vector<std::optional<View>> views;
};

/// Buffers that a remap has merged are promised to be one and the same, so the
/// original is called with one.
void Side::Run::aliasMergedBuffers() {
  FunctionOpInterface function = bridge.function;
  if (side.module != side.original || side.options.remaps.empty())
    return;
  auto remap = side.options.remaps.find(pathOf(function, side.original));
  if (remap == side.options.remaps.end())
    return;
  std::map<int64_t, size_t> firstLeaves;
  size_t leaf = 0;
  for (auto [type, target] :
       llvm::zip(function.getArgumentTypes(), remap->second.arguments)) {
    size_t first = firstLeaves.try_emplace(target, leaf).first->second;
    for (Type part : leavesOf(type)) {
      if (target >= 0 && first != leaf && isa<BaseMemRefType>(part) &&
          views[first]) {
        arguments[leaf] = arguments[first];
        views[leaf].emplace(*views[first]);
      }
      ++leaf, ++first;
    }
  }
}

bool Side::Run::call(ArrayRef<Datum> inputs) {
  for (auto [passage, input] : llvm::zip(bridge.arguments, inputs))
    if (!bridge.encode(machine, passage, input, Allocation::Borrowed, arguments,
                       &views.emplace_back()))
      return false;
  aliasMergedBuffers();
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    if (!passage.isOut)
      continue;
    auto blank = machine.makeAggregate(
        expectedSizes(i), machine.poisonOf(passage.buffer.getElementType()));
    if (!blank || !bridge.encode(machine, passage, *blank, Allocation::Borrowed,
                                 arguments))
      return false;
  }
  FunctionOpInterface function = bridge.function;
  return machine.call(
      function, fromLeaves(function.getArgumentTypes(), arguments), results);
}

bool Side::Run::readResults() {
  Data leaves = bridge.unpackResults(results);
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    // A poison memref may be refined to a descriptor that cannot be read.
    if (reference && isa<BaseMemRefType>(passage.original) &&
        !reference->items[i].value.object) {
      items.push_back(reference->items[i]);
      continue;
    }
    bool isKept =
        passage.form != Passage::Dropped && isObservable(passage.original);
    if (!add("result " + Twine(i), isKept ? passage.original : nullptr,
             bridge.decode(machine, passage, passage.isOut ? arguments : leaves,
                           expectedSizes(i))))
      return false;
  }
  return true;
}

bool Side::Run::readArguments() {
  for (auto [i, passage, view] : llvm::enumerate(bridge.arguments, views)) {
    auto type = dyn_cast<BaseMemRefType>(passage.original);
    if (!type)
      continue;
    bool isKept = view.has_value();
    if (!add("argument " + Twine(i), isKept ? type : nullptr,
             isKept ? readBuffer(machine, *view,
                                 side.program.formats[type.getElementType()])
                    : Datum()))
      return false;
  }
  return true;
}

bool Side::Run::readGlobals() {
  for (auto [declared, actual] : side.globals) {
    auto global = cast<memref::GlobalOp>(declared);
    MemRefType type = global.getType();
    if (!isa_and_present<memref::GlobalOp, LLVM::GlobalOp>(actual))
      return machine.undefined("public global @" + global.getName() +
                               " is gone");
    auto address = machine.addressOf(actual);
    auto view = layOut(machine, type, type.getShape(), {});
    if (!address || !view)
      return false;
    view->aligned = *address;
    if (!add("@" + global.getName(), type,
             readBuffer(machine, *view,
                        side.program.formats[type.getElementType()])))
      return false;
  }
  return true;
}

static std::optional<std::string> findLeak(Machine &machine,
                                           FunctionOpInterface function,
                                           ArrayRef<Datum> results) {
  // A number keeps nothing alive, even if it looks like an address.
  Data roots;
  for (auto [result, type] : llvm::zip(results, function.getResultTypes()))
    if (isa<BaseMemRefType>(type) ||
        !getElementTypeOrSelf(type).isIntOrIndexOrFloat())
      roots.push_back(result);
  for (const Allocation *lost : machine.memory.leaks(roots))
    if (lost->origin) // What an external call returned may not be ours to free.
      return Fault{Fault::Undefined, "", {}, lost->origin}.describe();
  return std::nullopt;
}

Observation Side::observe(const Bridge &bridge, ArrayRef<Datum> inputs,
                          uint64_t fuel, const Observation *reference) {
  // The second run gets more of everything, so that only the first runs out.
  constexpr uint64_t callDepth = 1000;
  uint64_t slack = reference ? 2 : 1;
  Machine machine(program,
                  {fuel, options.memoryBytes * slack, callDepth * slack});
  DenseMap<Operation *, uint64_t> calls;
  machine.externalCall = [&](Machine &, FunctionOpInterface callee,
                             ArrayRef<Datum> arguments, Data &results) {
    return answer(machine, callee, arguments, results, calls[callee]++);
  };

  Run run(*this, bridge, machine, reference);
  Observation seen;
  if (run.call(inputs) && run.readResults() && run.readArguments() &&
      run.readGlobals())
    seen.leak = findLeak(machine, bridge.function, run.results);
  seen.fault = std::move(machine.fault);
  seen.items = std::move(run.items);
  seen.trace = std::move(machine.trace);
  seen.steps = machine.steps;
  if (machine.steeredByInexact)
    seen.doubt =
        "an inexact float or an affine overflow decided a branch or an address";
  else if (machine.sawAddress)
    seen.doubt = "the program depends on where its buffers are";
  // Handing out a bad slice is a use of it: it has no contents to copy out.
  else if (llvm::any_of(seen.items, [](const Observation::Item &item) {
             return isa_and_present<TensorType, BaseMemRefType>(item.type) &&
                    !item.value.object;
           }))
    seen.doubt = "the original returns what a bad cast, view or slice gave";
  return seen;
}

} // namespace assay
