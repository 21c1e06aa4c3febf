// Calls of functions that have no body: recording them and answering them.

#include "assay/Check/ExternalCalls.h"

#include "assay/Check/Inputs.h"
#include "assay/Check/Observation.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace assay {

bool giveAnswer(Machine &machine, const Bridge &bridge,
                ArrayRef<Datum> arguments, uint64_t ordinal, Data &results) {
  StringRef name = FunctionOpInterface(bridge.function).getName();
  Data leaves(bridge.resultTypes.size());
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    auto leaf = drawAnswer(machine, name, ordinal, passage.original, i);
    if (!leaf)
      return false;
    if (!passage.isOut) {
      if (!bridge.encode(machine, passage, *leaf, Allocation::Heap, leaves))
        return false;
      continue;
    }
    auto out =
        bridge.decodeView(machine, passage, arguments, leaf->aggregate().shape);
    if (!out || !machine.steer(*out, "a memref") ||
        !writeBuffer(machine, out->view(),
                     machine.program.formats[passage.buffer.getElementType()],
                     *leaf))
      return false;
  }
  results = bridge.packResults(leaves);
  return true;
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

static bool recordAndAnswer(Machine &machine, const Bridge &bridge,
                            ArrayRef<Datum> arguments, uint64_t ordinal,
                            Data &results) {
  StringRef name = FunctionOpInterface(bridge.function).getName();
  machine.trace.record(("call @" + name).str());
  for (const Passage &passage : bridge.arguments) {
    if (passage.form == Passage::Dropped)
      return machine.unsupported("an external call that has lost an argument");
    auto leaf = bridge.decode(machine, passage, arguments, {});
    // The callee may use a buffer, and a lowered one cannot be seen to be
    // poison.
    if (!leaf || (isShaped(passage.original) &&
                  !machine.steer(*leaf, "a memref or tensor")))
      return false;
    record(machine.trace, *leaf, passage.original);
  }
  machine.trace.record("\n");
  return giveAnswer(machine, bridge, arguments, ordinal, results);
}

/// The arguments of the function behind `bridge`, from those of its C
/// interface, which takes each descriptor by its address.
static std::optional<Data>
loadDescriptors(Machine &machine, const Bridge &bridge, ArrayRef<Datum> given) {
  std::map<size_t, unsigned> descriptors;
  for (const Passage &passage :
       llvm::concat<const Passage>(bridge.arguments, bridge.results))
    if (passage.form == Passage::Descriptor && !passage.isReturned)
      descriptors[passage.first] = passage.count;
  ArrayRef<Type> types = bridge.argumentTypes;
  Data arguments;
  for (const Datum &argument : given) {
    auto descriptor = descriptors.find(arguments.size());
    if (descriptor == descriptors.end()) {
      arguments.push_back(argument);
      continue;
    }
    Type type = LLVM::LLVMStructType::getLiteral(
        types[0].getContext(),
        types.slice(descriptor->first, descriptor->second));
    Datum fields;
    if (!machine.steer(argument, "an address") ||
        !machine.load(argument.bits, machine.program.formats[type], fields))
      return std::nullopt;
    llvm::append_range(arguments, fields.aggregate().elements);
  }
  if (arguments.size() == types.size())
    return arguments;
  machine.unsupported("a C interface that does not fit its function");
  return std::nullopt;
}

/// Treats a call of a C interface as one of the function behind `bridge`. A
/// struct is returned through the first argument.
static bool answerCInterface(Machine &machine, const Bridge &bridge,
                             ArrayRef<Datum> given, uint64_t ordinal,
                             Data &results) {
  ArrayRef<Type> types = FunctionOpInterface(bridge.function).getResultTypes();
  bool isIndirect = types.size() == 1 && isa<LLVM::LLVMStructType>(types[0]) &&
                    !given.empty();
  auto arguments =
      loadDescriptors(machine, bridge, given.drop_front(isIndirect));
  if (!arguments ||
      !recordAndAnswer(machine, bridge, *arguments, ordinal, results))
    return false;
  return !isIndirect ||
         (machine.steer(given[0], "an address") &&
          machine.store(given[0].bits, machine.program.formats[types[0]],
                        results.pop_back_val()));
}

bool Side::answer(Machine &machine, FunctionOpInterface callee,
                  ArrayRef<Datum> arguments, Data &results, uint64_t ordinal) {
  auto bridgeFromDeclaration = [&](FunctionOpInterface actual) {
    auto declared = dyn_cast_if_present<FunctionOpInterface>(
        findCounterpart(actual, module, original, program.symbols));
    std::string problem;
    return declared && declared.isExternal()
               ? bridgeTo(declared, actual, problem)
               : nullptr;
  };
  if (const Bridge *bridge = bridgeFromDeclaration(callee))
    return recordAndAnswer(machine, *bridge,
                           toLeaves(callee.getArgumentTypes(), arguments),
                           ordinal, results);
  // Lowering gives a declaration with `llvm.emit_c_interface` a body, which
  // calls that interface.
  if (StringRef name = callee.getName(); name.consume_front("_mlir_ciface_")) {
    auto wrapper = program.symbols.lookupSymbolIn<FunctionOpInterface>(
        callee->getParentOp(), StringAttr::get(callee.getContext(), name));
    if (const Bridge *bridge =
            wrapper ? bridgeFromDeclaration(wrapper) : nullptr)
      return answerCInterface(machine, *bridge, arguments, ordinal, results);
  }
  return machine.unsupported("a new external function, @" + callee.getName());
}

} // namespace assay
