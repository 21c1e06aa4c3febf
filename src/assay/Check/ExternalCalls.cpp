#include "assay/Check/ExternalCalls.h"

#include "assay/Check/Inputs.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

static StringRef calleeOf(const Bridge &bridge) {
  return FunctionOpInterface(bridge.function).getName();
}

/// `type`, with the sizes that `question` has for its dynamic ones.
static Type withSizesOf(const Question &question, Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasRank() || shaped.hasStaticShape())
    return type;
  bool hasSameRank = shaped.getRank() == std::ssize(question.sizes);
  Shape shape(shaped.getShape());
  for (auto [dimension, size] : llvm::enumerate(shape))
    if (ShapedType::isDynamic(size))
      size = hasSameRank ? question.sizes[dimension] : question.otherSize;
  return shaped.clone(shape);
}

std::optional<Datum> drawAnswer(Machine &machine, StringRef callee,
                                const Question &question, Type type,
                                uint64_t position) {
  return drawLeaf(machine, withSizesOf(question, type), {InputPlan::Indices, 4},
                  llvm::xxh3_64bits(callee) + question.key, position);
}

static bool writeThrough(Machine &machine, const Bridge &bridge,
                         const Passage &passage, ArrayRef<Datum> arguments,
                         const Datum &leaf) {
  auto buffer =
      bridge.decodeView(machine, passage, arguments, leaf.aggregate().shape);
  return buffer && machine.steer(*buffer, "a memref") &&
         writeBuffer(machine, buffer->view(),
                     machine.program.formats[passage.buffer.getElementType()],
                     leaf);
}

bool giveAnswer(Machine &machine, const Bridge &bridge,
                ArrayRef<Datum> arguments, const Question &question,
                Data &results) {
  Data leaves(bridge.resultTypes.size());
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    auto leaf =
        drawAnswer(machine, calleeOf(bridge), question, passage.original, i);
    if (!leaf)
      return false;
    bool isGiven =
        passage.isOut ? writeThrough(machine, bridge, passage, arguments, *leaf)
                      : bridge.encode(machine, passage, *leaf,
                                      {Allocation::Heap}, leaves);
    if (!isGiven)
      return false;
  }
  results = bridge.packResults(leaves);
  return true;
}

/// Whether `declared` may write to what it is given as `argument`.
static bool mayWrite(FunctionOpInterface declared, unsigned argument) {
  if (!isa<BaseMemRefType>(declared.getArgumentTypes()[argument]))
    return false;
  for (StringRef promise : {LLVM::LLVMDialect::getReadonlyAttrName(),
                            LLVM::LLVMDialect::getReadnoneAttrName()})
    if (declared->hasAttr(promise) || declared.getArgAttr(argument, promise))
      return false;
  return true;
}

bool ExternalWorld::overwriteBuffers(FunctionOpInterface declared,
                                     const Call &call,
                                     ArrayRef<Datum> arguments,
                                     const Question &question) {
  size_t next = 0;
  for (auto [argument, type] : llvm::enumerate(declared.getArgumentTypes())) {
    size_t leaf = std::exchange(next, next + leavesOf(type).size());
    if (!mayWrite(declared, argument) || !isObservable(type))
      continue;
    wasGivenBuffer = true;
    if (!setup.writesBuffers)
      continue;
    Type sized =
        cast<ShapedType>(type).clone(call.leaves[leaf].aggregate().shape);
    auto contents =
        drawAnswer(machine, calleeOf(*call.bridge), question, sized, ~leaf);
    if (!contents ||
        !writeThrough(machine, *call.bridge, call.bridge->arguments[leaf],
                      arguments, *contents))
      return false;
  }
  return true;
}

void ExternalWorld::record(const Call &call) {
  Trace &trace = machine.trace;
  trace.record(("call @" + calleeOf(*call.bridge)).str());
  for (auto [passage, leaf] : llvm::zip(call.bridge->arguments, call.leaves)) {
    Type type = passage.original;
    if (!isObservable(type))
      continue;
    if (isShaped(type) && leaf.object)
      trace.record(" " + formatIndices(leaf.aggregate().shape));
    forEachScalar(leaf, [&, scalar = ScalarType::of(type)](const Datum &value) {
      trace.record(" ");
      trace.record(value, scalar);
    });
  }
  trace.record("\n");
}

Question ExternalWorld::ask(const Call &call) {
  StringRef name = calleeOf(*call.bridge);
  std::vector<Question> &asked = questions[name];
  if (setup.reference && setup.ordersCalls)
    if (auto same = setup.reference->find(name);
        same != setup.reference->end() && asked.size() < same->second.size())
      return asked.emplace_back(same->second[asked.size()]);
  Question question{.key = call.key + setup.seed, .otherSize = setup.size};
  // A function without arguments can only be a source of new values.
  if (call.leaves.empty() && setup.ordersCalls)
    question.key += asked.size();
  for (auto [passage, leaf] : llvm::zip(call.bridge->arguments, call.leaves))
    if (question.sizes.empty() && isShaped(passage.original) && leaf.object)
      question.sizes = leaf.aggregate().shape;
  return asked.emplace_back(question);
}

bool ExternalWorld::call(FunctionOpInterface declared, const Bridge &bridge,
                         ArrayRef<Datum> arguments, Data &results) {
  Call call{&bridge, {}, 0};
  for (const Passage &passage : bridge.arguments) {
    if (passage.form == Passage::Dropped)
      return machine.unsupported("an external call that has lost an argument");
    auto leaf = bridge.decode(machine, passage, arguments, {});
    // The callee may use a buffer, and a lowered one cannot be seen to be
    // poison.
    if (!leaf || (isShaped(passage.original) &&
                  !machine.steer(*leaf, "a memref or tensor")))
      return false;
    call.leaves.push_back(*leaf);
  }
  call.key = hashOf(call.leaves);
  // What is kept of a call takes about as much memory as so many steps may.
  constexpr uint64_t stepsOfCall = 16;
  if (!machine.spend(stepsOfCall))
    return false;
  if (setup.ordersCalls)
    record(call);
  else
    unordered.push_back(call);
  Question question = ask(call);
  return overwriteBuffers(declared, call, arguments, question) &&
         giveAnswer(machine, bridge, arguments, question, results);
}

void ExternalWorld::finish() {
  llvm::sort(unordered, [](const Call &one, const Call &other) {
    return std::pair(calleeOf(*one.bridge), one.key) <
           std::pair(calleeOf(*other.bridge), other.key);
  });
  for (const Call &call : unordered)
    record(call);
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

bool ExternalWorld::callCInterface(FunctionOpInterface declared,
                                   const Bridge &bridge, ArrayRef<Datum> given,
                                   Data &results) {
  // A struct is returned through the first argument.
  ArrayRef<Type> types = FunctionOpInterface(bridge.function).getResultTypes();
  bool isIndirect = types.size() == 1 && isa<LLVM::LLVMStructType>(types[0]) &&
                    !given.empty();
  auto arguments =
      loadDescriptors(machine, bridge, given.drop_front(isIndirect));
  if (!arguments || !call(declared, bridge, *arguments, results))
    return false;
  return !isIndirect ||
         (machine.steer(given[0], "an address") &&
          machine.store(given[0].bits, machine.program.formats[types[0]],
                        results.pop_back_val()));
}

} // namespace assay
