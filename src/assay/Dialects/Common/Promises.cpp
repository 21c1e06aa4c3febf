#include "assay/Dialects/Common/Promises.h"

#include "assay/Interpreter/Tracker.h"

using namespace mlir;

namespace assay::dialects {

Effects Effects::of(LLVM::MemoryEffectsAttr attribute) {
  if (!attribute)
    return {};
  auto convert = [](LLVM::ModRefInfo info) {
    using enum LLVM::ModRefInfo;
    auto reads = info == Ref || info == ModRef ? llvm::ModRefInfo::Ref
                                               : llvm::ModRefInfo::NoModRef;
    return info == Mod || info == ModRef ? reads | llvm::ModRefInfo::Mod
                                         : reads;
  };
  llvm::ModRefInfo other = convert(attribute.getOther());
  return {convert(attribute.getArgMem()), other,
          isModSet(other | convert(attribute.getInaccessibleMem()))};
}

using AttributeNames = LLVM::LLVMDialect;

static bool readFlagPromise(StringRef name, ValuePromises &into) {
  using Promises = ValuePromises;
  const std::pair<StringRef, bool Promises::*> flags[] = {
      {AttributeNames::getNonNullAttrName(), &Promises::nonNull},
      {AttributeNames::getNoUndefAttrName(), &Promises::noUndef},
      {AttributeNames::getReturnedAttrName(), &Promises::isReturned},
      {AttributeNames::getNoAliasAttrName(), &Promises::noAlias},
      {AttributeNames::getNoCaptureAttrName(), &Promises::noCapture},
      {AttributeNames::getNoFreeAttrName(), &Promises::noFree},
      {AttributeNames::getReadonlyAttrName(), &Promises::noWrite},
      {AttributeNames::getWriteOnlyAttrName(), &Promises::noRead},
      {AttributeNames::getReadnoneAttrName(), &Promises::noWrite},
      {AttributeNames::getReadnoneAttrName(), &Promises::noRead}};
  bool isKnown = false;
  for (auto [known, member] : flags)
    if (name == known)
      isKnown = into.*member = true;
  return isKnown;
}

static bool readNumberPromise(StringRef name, uint64_t number,
                              ValuePromises &into) {
  if (name == AttributeNames::getAlignAttrName() && llvm::isPowerOf2_64(number))
    into.alignment = number;
  else if (name == AttributeNames::getDereferenceableAttrName())
    into.dereferenceable = std::max(into.dereferenceable, number);
  else if (name == AttributeNames::getDereferenceableOrNullAttrName())
    into.dereferenceableOrNull = number;
  else
    return false;
  return true;
}

static bool readPointeePromise(StringRef name, const Format &pointee,
                               ValuePromises &into) {
  if (!isa<LLVM::LLVMPointerType>(into.type))
    return false;
  if (name == AttributeNames::getByValAttrName())
    into.byValue = &pointee;
  else if (name != AttributeNames::getByRefAttrName() &&
           name != AttributeNames::getStructRetAttrName())
    return false;
  into.dereferenceable = std::max(into.dereferenceable, pointee.storeSize);
  return true;
}

static bool readRangePromise(LLVM::ConstantRangeAttr range,
                             ValuePromises &into) {
  APInt lower = range.getLower(), upper = range.getUpper();
  if (lower.getBitWidth() != ScalarType::of(into.type).width ||
      isa<TensorType, BaseMemRefType>(into.type))
    return false;
  if (lower != upper)
    into.range.emplace(lower, upper);
  else
    into.range.emplace(lower.getBitWidth(), lower.isMaxValue());
  return true;
}

/// Whether `name` says only how a value is passed in registers or on the stack.
static bool isAboutPassing(StringRef name) {
  return llvm::is_contained<StringRef>(
      {AttributeNames::getSExtAttrName(), AttributeNames::getZExtAttrName(),
       AttributeNames::getInRegAttrName(), AttributeNames::getNestAttrName(),
       AttributeNames::getStackAlignmentAttrName(),
       AttributeNames::getElementTypeAttrName()},
      name);
}

/// False if the attribute has a meaning that is not modelled.
static bool readPromise(NamedAttribute attribute, Formats &formats,
                        ValuePromises &into) {
  StringRef name = attribute.getName();
  if (isAboutPassing(name))
    return true;
  if (auto number = dyn_cast<IntegerAttr>(attribute.getValue()))
    return readNumberPromise(name, number.getValue().getLimitedValue(), into);
  if (auto pointee = dyn_cast<TypeAttr>(attribute.getValue()))
    return readPointeePromise(name, formats[pointee.getValue()], into);
  if (auto range = dyn_cast<LLVM::ConstantRangeAttr>(attribute.getValue()))
    return name == AttributeNames::getRangeAttrName() &&
           readRangePromise(range, into);
  return readFlagPromise(name, into);
}

std::optional<uint64_t> pointerOf(const Datum &value, Type type) {
  if (value.isPoison() || value.isUndef())
    return std::nullopt;
  if (isa<BaseMemRefType>(type))
    return value.view().aligned;
  if (isa<LLVM::LLVMPointerType>(type))
    return value.bits;
  return std::nullopt;
}

static bool isFullyDefined(const Datum &value) {
  if (auto *fields = dynamic_cast<const Aggregate *>(value.object.get()))
    return llvm::all_of(fields->elements, isFullyDefined);
  return !value.isPoison() && !value.isUndef();
}

static void applyRange(const llvm::ConstantRange &range, Datum &value) {
  if (dynamic_cast<const Aggregate *>(value.object.get()))
    for (Datum &lane : value.ownAggregate().elements)
      applyRange(range, lane);
  else if (!range.contains(value.integer(range.getBitWidth())))
    value.taint |= Poison;
}

static bool isDereferenceable(Memory &memory, uint64_t pointer, uint64_t size) {
  uint64_t address = memory.resolve(pointer);
  const Allocation *found = memory.find(address);
  return found && found->isLive() && size <= found->size &&
         address - memory.addressOf(*found) <= found->size - size;
}

bool applyPromises(Machine &machine, const ValuePromises &promises,
                   Datum &value) {
  bool isAboutValue = promises.range || promises.noUndef || promises.isReturned;
  if (isAboutValue && Tracker::active)
    return machine.unsupported("terms for a promise about a value");
  if (promises.range)
    applyRange(*promises.range, value);
  uint64_t size = promises.dereferenceable;
  if (auto pointer = pointerOf(value, promises.type)) {
    bool isMisaligned = promises.alignment && *pointer % promises.alignment;
    if (isMisaligned || (promises.nonNull && *pointer == 0))
      value = Datum::poison();
    if (*pointer != 0)
      size = std::max(size, promises.dereferenceableOrNull);
    if (size > 0 && !isDereferenceable(machine.memory, *pointer, size))
      return machine.undefined(Hazard::BrokenPromise,
                               "broken promise: " + Twine(size) +
                                   " bytes are not dereferenceable");
  }
  bool mustBeDefined =
      promises.noUndef || size > 0 || promises.dereferenceableOrNull > 0;
  return !mustBeDefined || isFullyDefined(value) ||
         machine.undefined(
             Hazard::BrokenPromise,
             "broken promise: a noundef value is poison or undef");
}

namespace {
/// The `CallGuard` of a function or call that makes promises.
class PromiseGuard {
public:
  PromiseGuard(const CallAttributes &call, Formats &formats)
      : effects(call.effects), isDeclaration(call.isDeclaration) {
    read(call.argumentTypes, call.arguments, formats, ofArguments);
    read(call.resultTypes, call.results, formats, ofResults);
  }

  bool operator()(Machine &machine, ArrayRef<Datum> given, Data &results,
                  function_ref<bool(ArrayRef<Datum>)> proceed) const;

private:
  void read(TypeRange types, ArrayAttr lists, Formats &formats,
            std::vector<ValuePromises> &into);
  bool enter(Machine &machine, Data &arguments) const;
  bool leave(Machine &machine, ArrayRef<Datum> given, Data &results,
             uint64_t firstOwn) const;

  std::vector<ValuePromises> ofArguments, ofResults;
  Effects effects;
  bool isDeclaration;
  StringRef refused;
};
} // namespace

static bool isOfLlvm(NamedAttribute attribute) {
  return attribute.getName().strref().starts_with("llvm.");
}

void PromiseGuard::read(TypeRange types, ArrayAttr lists, Formats &formats,
                        std::vector<ValuePromises> &into) {
  for (Type type : types)
    into.push_back({type});
  if (!lists)
    return;
  for (auto [promises, list] :
       llvm::zip(into, lists.getAsRange<DictionaryAttr>()))
    for (NamedAttribute attribute : list)
      if (isOfLlvm(attribute) && !readPromise(attribute, formats, promises))
        refused = attribute.getName();
}

bool PromiseGuard::enter(Machine &machine, Data &arguments) const {
  for (auto [promises, argument] : llvm::zip(ofArguments, arguments)) {
    if (!applyPromises(machine, promises, argument))
      return false;
    const Format *pointee = promises.byValue;
    if (!pointee)
      continue;
    auto copy = machine.allocate(
        pointee->size, std::max(promises.alignment, pointee->alignment),
        Allocation::Stack, nullptr);
    if (!copy || !machine.copy(*copy, argument.bits, pointee->storeSize, false))
      return false;
    argument = Datum::ofIndex(*copy);
  }
  return true;
}

/// Whether two values of `type` are known to differ.
static bool differ(Memory &memory, const Datum &lhs, const Datum &rhs,
                   Type type) {
  auto left = pointerOf(lhs, type), right = pointerOf(rhs, type);
  if (left && right)
    return memory.resolve(*left) != memory.resolve(*right);
  auto *fields = dynamic_cast<const Aggregate *>(lhs.object.get());
  if (fields && rhs.object)
    return !llvm::equal(fields->elements, rhs.aggregate().elements,
                        [&](const Datum &one, const Datum &other) {
                          return !differ(memory, one, other,
                                         NoneType::get(type.getContext()));
                        });
  return !lhs.taint && !rhs.taint && lhs.bits != rhs.bits;
}

bool PromiseGuard::leave(Machine &machine, ArrayRef<Datum> given, Data &results,
                         uint64_t firstOwn) const {
  Memory &memory = machine.memory;
  for (auto [promises, argument] : llvm::zip(ofArguments, given))
    if (promises.isReturned && results.size() == 1 &&
        ofResults[0].type == promises.type &&
        differ(memory, argument, results[0], promises.type))
      return machine.undefined(Hazard::BrokenPromise,
                               "broken promise: an argument is not returned");
  for (auto [promises, result] : llvm::zip(ofResults, results)) {
    uint64_t pointer = pointerOf(result, promises.type).value_or(0);
    // An allocator may well hand out part of an older buffer.
    if (promises.noAlias && pointer != 0 &&
        Memory::numberOf(memory.resolve(pointer)) < firstOwn)
      return machine.unsupported("a noalias result that is no new buffer",
                                 AttributeNames::getNoAliasAttrName());
    if (!applyPromises(machine, promises, result))
      return false;
  }
  return true;
}

bool PromiseGuard::operator()(
    Machine &machine, ArrayRef<Datum> given, Data &results,
    function_ref<bool(ArrayRef<Datum>)> proceed) const {
  if (!refused.empty())
    return machine.unsupported("an argument or result with " + refused,
                               refused);
  size_t mark = machine.stackMark();
  uint64_t firstOwn = machine.memory.nextNumber();
  Data arguments(given);
  if (!enter(machine, arguments) ||
      !callWatched(machine, ofArguments, effects, isDeclaration, arguments,
                   proceed))
    return false;
  machine.unwindStack(mark, nullptr);
  return leave(machine, given, results, firstOwn);
}

CallGuard decodePromises(const CallAttributes &call, Program &program) {
  auto promisesAny = [](ArrayAttr lists) {
    return lists && llvm::any_of(lists.getAsRange<DictionaryAttr>(),
                                 [](DictionaryAttr list) {
                                   return llvm::any_of(list, isOfLlvm);
                                 });
  };
  if (call.effects == Effects() && !promisesAny(call.arguments) &&
      !promisesAny(call.results))
    return nullptr;
  return PromiseGuard(call, program.formats);
}

CallGuard decodePromises(FunctionOpInterface function, Effects effects,
                         Program &program) {
  return decodePromises({function.getArgumentTypes(), function.getResultTypes(),
                         function.getArgAttrsAttr(), function.getResAttrsAttr(),
                         effects, function.isExternal()},
                        program);
}

} // namespace assay::dialects
