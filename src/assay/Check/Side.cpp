#include "assay/Check/Side.h"

#include "assay/Check/EntryCall.h"
#include "assay/Check/Inputs.h"

using namespace mlir;

namespace assay {

Side::Side(const Semantics &semantics, ModuleOp original, ModuleOp module,
           const RefinementOptions &options)
    : program(semantics), graph(module, program.symbols), original(original),
      module(module), options(options) {}

Operation *Side::counterpartOf(Operation *symbol) {
  return findCounterpart(symbol, original, module, program.symbols);
}

const Remap *Side::remapOf(FunctionOpInterface function) const {
  if (options.remaps.empty())
    return nullptr;
  auto remap = options.remaps.find(pathOf(function, original));
  return remap == options.remaps.end() ? nullptr : &remap->second;
}

const Bridge *Side::bridgeTo(FunctionOpInterface function,
                             FunctionOpInterface actual, std::string &problem) {
  if (auto known = bridges.find(actual); known != bridges.end())
    return &known->second;
  auto bridge =
      Bridge::derive(function, actual,
                     module == original ? nullptr : remapOf(function), problem);
  return bridge ? &bridges.emplace(actual, std::move(*bridge)).first->second
                : nullptr;
}

bool Side::answer(Machine &machine, ExternalWorld &world,
                  FunctionOpInterface callee, ArrayRef<Datum> arguments,
                  Data &results) {
  FunctionOpInterface declared;
  auto bridgeFromDeclaration = [&](FunctionOpInterface actual) {
    declared = dyn_cast_if_present<FunctionOpInterface>(
        findCounterpart(actual, module, original, program.symbols));
    std::string problem;
    return declared && declared.isExternal()
               ? bridgeTo(declared, actual, problem)
               : nullptr;
  };
  if (const Bridge *bridge = bridgeFromDeclaration(callee))
    return world.call(declared, *bridge,
                      toLeaves(callee.getArgumentTypes(), arguments), results);
  // Lowering gives a declaration with `llvm.emit_c_interface` a body, which
  // calls that interface.
  if (StringRef name = callee.getName(); name.consume_front("_mlir_ciface_")) {
    auto wrapper = program.symbols.lookupSymbolIn<FunctionOpInterface>(
        callee->getParentOp(), StringAttr::get(callee.getContext(), name));
    if (const Bridge *bridge =
            wrapper ? bridgeFromDeclaration(wrapper) : nullptr)
      return world.callCInterface(declared, *bridge, arguments, results);
  }
  return machine.unsupported("a new external function, @" + callee.getName());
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

static bool hasUsedVariable(Machine &machine) {
  return llvm::any_of(machine.usedSymbols(), [&](Operation *symbol) {
    return !isa<FunctionOpInterface>(symbol) &&
           !machine.memory.find(*machine.addressOf(symbol))->isConstant;
  });
}

/// The first dynamic size among the inputs. Open functions need sizes to agree,
/// so the answers of external functions have it too.
static std::optional<int64_t> firstDynamicSize(const Bridge &bridge,
                                               ArrayRef<Datum> inputs) {
  for (auto [passage, input] : llvm::zip(bridge.arguments, inputs))
    if (auto shaped = dyn_cast<ShapedType>(passage.original);
        shaped && shaped.hasRank())
      for (auto [declared, size] :
           llvm::zip(shaped.getShape(), input.aggregate().shape))
        if (ShapedType::isDynamic(declared))
          return size;
  return std::nullopt;
}

static ExternalWorld::Setup worldFor(const RunSetup &setup,
                                     const Bridge *bridge, uint64_t seed) {
  ExternalWorld::Setup world{.seed = seed,
                             .writesBuffers = setup.context ==
                                              CallingContext::WritingExternals,
                             .ordersCalls = setup.ordersCalls};
  if (bridge)
    world.size = firstDynamicSize(*bridge, setup.inputs).value_or(world.size);
  if (setup.reference)
    world.reference = &setup.reference->questions;
  return world;
}

Observation Side::run(const RunSetup &setup, const Bridge *bridge) {
  // The second run gets more of everything, so that only the first runs out.
  constexpr uint64_t callDepth = 1000;
  uint64_t slack = setup.reference ? 2 : 1;
  Machine machine(program,
                  {setup.fuel, options.memoryBytes * slack, callDepth * slack});
  // The inputs decide all else, so that both sides and every replay agree.
  machine.globalSeed = hashOf(setup.inputs);
  if (setup.perturbation)
    machine.perturbRoundings(*setup.perturbation);
  if (setup.opensAllRoundings)
    machine.openAllRoundings();
  ExternalWorld world(machine, worldFor(setup, bridge, machine.globalSeed));
  machine.externalCall = [&](Machine &, FunctionOpInterface callee,
                             ArrayRef<Datum> arguments, Data &results) {
    return answer(machine, world, callee, arguments, results);
  };

  Observation seen;
  if (machine.runConstructors(module) &&
      (!bridge || call(machine, *bridge, setup, seen)))
    readGlobals(machine, setup.globals, seen);
  world.finish();
  seen.fault = std::move(machine.fault);
  seen.trace = std::move(machine.trace);
  seen.steps = machine.steps;
  seen.questions = std::move(world.questions);
  seen.steeringTaints = machine.steeringTaints;
  seen.sawAddress = machine.sawAddress;
  seen.madeBadTensor = machine.madeBadTensor;
  seen.gaveBufferAway = world.wasGivenBuffer;
  return seen;
}

bool Side::call(Machine &machine, const Bridge &bridge, const RunSetup &setup,
                Observation &seen) {
  const Remap *merges = module == original ? remapOf(bridge.function) : nullptr;
  bool isSecond = setup.context == CallingContext::SecondCall;
  if (isSecond && !EntryCall(machine, bridge, setup, merges).call())
    return false;
  EntryCall entry(machine, bridge, setup, merges);
  if (!entry.call() || !entry.read(seen.items))
    return false;
  seen.usedVariable = hasUsedVariable(machine);
  // The results of the first call would count as lost.
  if (!isSecond)
    seen.leak = findLeak(machine, bridge.function, entry.results);
  return true;
}

void Side::readGlobals(Machine &machine, ArrayRef<PublicGlobal> globals,
                       Observation &seen) {
  for (const PublicGlobal &global : globals) {
    std::optional<Datum> value =
        readGlobal(machine, global, counterpartOf(global.op));
    if (!value)
      return;
    seen.items.push_back({"@" + SymbolTable::getSymbolName(global.op).str(),
                          global.type,
                          std::move(*value),
                          {},
                          true});
  }
}

} // namespace assay
