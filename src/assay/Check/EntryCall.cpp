#include "assay/Check/EntryCall.h"

#include "assay/Check/Gaps.h"
#include "assay/Interpreter/Buffers.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace assay {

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

ArrayRef<int64_t> EntryCall::expectedSizes(size_t result) const {
  if (!setup.reference)
    return {};
  const Observation::Item &expected = setup.reference->items[result];
  if (!expected.type || !isShaped(expected.type) || !expected.value.object)
    return {};
  return expected.value.aggregate().shape;
}

/// Buffers that a remap has merged are promised to be one and the same, so the
/// original is called with one.
void EntryCall::aliasMergedBuffers() {
  FunctionOpInterface function = bridge.function;
  std::map<int64_t, size_t> firstLeaves;
  size_t leaf = 0;
  for (auto [type, target] :
       llvm::zip(function.getArgumentTypes(), merges->arguments)) {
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

bool EntryCall::passArguments() {
  views.resize(bridge.arguments.size());
  for (auto [i, given, input] :
       llvm::enumerate(bridge.arguments, setup.inputs)) {
    Passage passage = given;
    if (passage.buffer && wantsGaps(machine.globalSeed))
      passage.buffer = withGaps(passage.buffer, input.aggregate().shape);
    // A function may free a memref that it is given, but not a tensor.
    bool isMemRef = isa<BaseMemRefType>(passage.original);
    Placement where{isMemRef ? Allocation::Heap : Allocation::Borrowed,
                    setup.alignment};
    if (!setup.aliases.empty() && setup.aliases[i])
      where.within = &*views[*setup.aliases[i]];
    if (!bridge.encode(machine, passage, input, where, arguments, &views[i]))
      return false;
  }
  return true;
}

bool EntryCall::passOutParameters() {
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    if (!passage.isOut)
      continue;
    auto blank = machine.makeAggregate(
        expectedSizes(i), machine.poisonOf(passage.buffer.getElementType()));
    if (!blank || !bridge.encode(machine, passage, *blank,
                                 {Allocation::Borrowed}, arguments))
      return false;
  }
  return true;
}

bool EntryCall::call() {
  if (!passArguments() || !passOutParameters())
    return false;
  if (merges)
    aliasMergedBuffers();
  FunctionOpInterface function = bridge.function;
  return machine.call(
      function, fromLeaves(function.getArgumentTypes(), arguments), results);
}

bool EntryCall::readResults(std::vector<Observation::Item> &items) {
  Data leaves = bridge.unpackResults(results);
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    auto value = bridge.decode(
        machine, passage, passage.isOut ? arguments : leaves, expectedSizes(i));
    if (!value)
      return false;
    // Handing out a bad slice is a use of it: it has no contents to compare.
    if (!setup.reference && isShaped(passage.original) && value->isPoison())
      return machine.undefined(
          Hazard::PoisonUse, "it returns what a bad cast, view or slice gave");
    bool isKept =
        passage.form != Passage::Dropped && isObservable(passage.original);
    items.push_back({"result " + std::to_string(i),
                     isKept ? passage.original : nullptr, std::move(*value)});
  }
  return true;
}

/// An original that is already lowered returns its results in one struct.
void EntryCall::readPackedResults(std::vector<Observation::Item> &items) {
  for (auto [i, passage] : llvm::enumerate(bridge.results)) {
    if (!isa<LLVM::LLVMStructType, LLVM::LLVMArrayType>(passage.original))
      continue;
    bool isKept = passage.form != Passage::Dropped;
    std::string label = "a part of result " + std::to_string(i);
    forEachNumericPart(isKept ? bridge.unpackResults(results)[passage.first]
                              : machine.poisonOf(passage.original),
                       passage.original, [&](const Datum &part, Type type) {
                         items.push_back(
                             {label, isKept ? type : nullptr, part});
                       });
  }
}

bool EntryCall::readArguments(std::vector<Observation::Item> &items) {
  for (auto [i, passage, view] : llvm::enumerate(bridge.arguments, views)) {
    auto type = dyn_cast<BaseMemRefType>(passage.original);
    if (!type)
      continue;
    const Allocation *buffer =
        view ? machine.memory.find(view->allocated) : nullptr;
    bool isKept = buffer && buffer->isLive();
    bool shouldBeKept =
        setup.reference && setup.reference->items[items.size()].type;
    if (buffer && !isKept && shouldBeKept)
      return machine.undefined(
          Hazard::InvalidFree,
          "invalid free: the caller owns argument " + Twine(i), buffer);
    auto value =
        isKept ? readBuffer(machine, *view,
                            machine.program.formats[type.getElementType()])
               : Datum();
    if (!value)
      return false;
    items.push_back({"argument " + std::to_string(i), isKept ? type : nullptr,
                     std::move(*value), setup.inputs[i]});
  }
  return true;
}

bool EntryCall::read(std::vector<Observation::Item> &items) {
  if (!readResults(items) || !readArguments(items))
    return false;
  readPackedResults(items);
  return true;
}

} // namespace assay
