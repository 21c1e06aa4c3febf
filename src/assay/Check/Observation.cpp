#include "assay/Check/Observation.h"

#include "assay/Check/Gaps.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay {

Reason reasonOf(const Fault &fault) {
  switch (fault.kind) {
  case Fault::Undefined:
    return {Reason::OriginalUndefined, fault.hazard == Hazard::Other
                                           ? fault.subject
                                           : nameOf(fault.hazard).str()};
  case Fault::Aborted:
    return {Reason::OriginalUndefined};
  case Fault::OutOfFuel:
    return {Reason::OutOfFuel};
  case Fault::Exhausted:
    return {fault.limit == Fault::Limit::Recursion ? Reason::OutOfStack
                                                   : Reason::OutOfMemory};
  case Fault::Unsupported:
    return {Reason::Unsupported, fault.subject};
  }
  llvm_unreachable("every kind is handled");
}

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

/// What nested LLVM arrays hold. Appends their sizes to `shape`.
static Type withoutArrays(Type type, Shape *shape = nullptr) {
  while (auto array = dyn_cast<LLVM::LLVMArrayType>(type)) {
    if (shape)
      shape->push_back(static_cast<int64_t>(array.getNumElements()));
    type = array.getElementType();
  }
  return type;
}

/// The buffer that `op` is, if it is a variable whose numbers other modules can
/// read. Null for anything else.
static MemRefType publicVariableType(Operation *op) {
  MemRefType type;
  if (auto global = dyn_cast<memref::GlobalOp>(op)) {
    if (global.isPublic() && !global.getConstant())
      type = global.getType();
  } else if (auto lowered = dyn_cast<LLVM::GlobalOp>(op)) {
    Shape shape;
    Type element = withoutArrays(lowered.getType(), &shape);
    if (lowered.isPublic() && !lowered.getConstant() &&
        lowered.getLinkage() == LLVM::Linkage::External &&
        isObservable(element) && elementCount(shape))
      type = MemRefType::get(shape, element);
  }
  return type && type.getLayout().isIdentity() && isObservable(type) ? type
                                                                     : nullptr;
}

Side::Side(const Semantics &semantics, ModuleOp original, ModuleOp module,
           const RefinementOptions &options)
    : program(semantics), original(original), module(module), options(options) {
  original.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (publicVariableType(op))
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

/// Visits the parts of an LLVM struct or array that are numbers, each with the
/// type of its scalars or vectors. The fields of a descriptor say where a
/// buffer lies, which is free to change, so they are left out.
static void forEachNumericPart(const Datum &value, Type type,
                               function_ref<void(const Datum &, Type)> visit) {
  auto record = dyn_cast<LLVM::LLVMStructType>(type);
  if (!record) {
    if (Type element = withoutArrays(type); isObservable(element))
      visit(value, element);
    return;
  }
  ArrayRef<Type> fields = record.getBody();
  if (fields.size() >= 2 && isa<LLVM::LLVMPointerType>(fields[1]))
    return;
  for (auto [part, field] : llvm::zip(value.aggregate().elements, fields))
    forEachNumericPart(part, field, visit);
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
  void readPackedResults();

  std::vector<Observation::Item> items;
  Data results;

private:
  ArrayRef<int64_t> expectedSizes(size_t result) const {
    const Datum *value = reference ? &reference->items[result].value : nullptr;
    return value && value->object && isShaped(reference->items[result].type)
               ? ArrayRef(value->aggregate().shape)
               : ArrayRef<int64_t>();
  }
  bool passArguments(ArrayRef<Datum> inputs);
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

bool Side::Run::passArguments(ArrayRef<Datum> inputs) {
  std::optional<bool> hasGaps;
  for (auto [given, input] : llvm::zip(bridge.arguments, inputs)) {
    Passage passage = given;
    if (passage.buffer) {
      BaseMemRefType spread = withGaps(passage.buffer, input.aggregate().shape);
      if (spread != passage.buffer && !hasGaps)
        hasGaps = wantsGaps(inputs);
      passage.buffer = hasGaps.value_or(false) ? spread : passage.buffer;
    }
    // A function may free a memref that it is given, but not a tensor.
    Allocation::Kind kind = isa<BaseMemRefType>(passage.original)
                                ? Allocation::Heap
                                : Allocation::Borrowed;
    if (!bridge.encode(machine, passage, input, kind, arguments,
                       &views.emplace_back()))
      return false;
  }
  return true;
}

bool Side::Run::call(ArrayRef<Datum> inputs) {
  if (!passArguments(inputs))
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
    bool isKept =
        passage.form != Passage::Dropped && isObservable(passage.original);
    if (!add("result " + Twine(i), isKept ? passage.original : nullptr,
             bridge.decode(machine, passage, passage.isOut ? arguments : leaves,
                           expectedSizes(i))))
      return false;
    // Handing out a bad slice is a use of it: it has no contents to compare.
    if (!reference && isShaped(passage.original) &&
        items.back().value.isPoison())
      return machine.undefined(
          Hazard::PoisonUse, "it returns what a bad cast, view or slice gave");
  }
  return true;
}

/// An original that is already lowered returns its results in one struct.
void Side::Run::readPackedResults() {
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    if (!isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(passage.original))
      continue;
    bool isKept = passage.form != Passage::Dropped;
    std::string label = "a part of result " + std::to_string(i);
    forEachNumericPart(isKept ? bridge.unpackResults(results)[passage.first]
                              : machine.poisonOf(passage.original),
                       passage.original, [&](const Datum &part, Type type) {
                         add(label, isKept ? type : nullptr, part);
                       });
  }
}

bool Side::Run::readArguments() {
  for (auto [i, passage, view] : llvm::enumerate(bridge.arguments, views)) {
    auto type = dyn_cast<BaseMemRefType>(passage.original);
    if (!type)
      continue;
    const Allocation *buffer =
        view ? machine.memory.find(view->allocated) : nullptr;
    bool isKept = buffer && buffer->isLive();
    if (buffer && !isKept && reference && reference->items[items.size()].type)
      return machine.undefined(
          Hazard::InvalidFree,
          "invalid free: the caller owns argument " + Twine(i), buffer);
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
    MemRefType type = publicVariableType(declared);
    StringRef name = SymbolTable::getSymbolName(declared);
    if (!isa_and_present<memref::GlobalOp, LLVM::GlobalOp>(actual))
      return machine.undefined("public global @" + name + " is gone");
    if (auto lowered = dyn_cast<LLVM::GlobalOp>(actual);
        lowered &&
        ScalarType::of(withoutArrays(lowered.getType())).width <
            ScalarType::of(type).width &&
        getElementTypeOrSelf(type.getElementType()).isIndex())
      return machine.unsupported("a global of indices that have been narrowed");
    auto address = machine.addressOf(actual);
    auto view = layOut(machine, type, type.getShape(), {});
    if (!address || !view)
      return false;
    view->aligned = *address;
    if (!add("@" + name, type,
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
    // Arguments, and what an external call returned, may not be ours to free.
    if (lost->origin)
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
      run.readGlobals()) {
    run.readPackedResults();
    seen.leak = findLeak(machine, bridge.function, run.results);
  }
  seen.fault = std::move(machine.fault);
  seen.items = std::move(run.items);
  seen.trace = std::move(machine.trace);
  seen.steps = machine.steps;
  if (machine.steeredByInexact)
    seen.doubt =
        "an inexact float or an affine overflow decided a branch or an address";
  else if (machine.sawAddress)
    seen.doubt = "the program depends on where its buffers are";
  return seen;
}

} // namespace assay
