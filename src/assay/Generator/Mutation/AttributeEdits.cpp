#include "assay/Generator/Mutation/Edits.h"
#include "assay/Generator/Mutation/Numbers.h"
#include "assay/Generator/Mutation/Values.h"
#include "assay/Generator/Writer.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/IntegerSet.h"

#include <numeric>

using namespace mlir;

namespace assay::mutation {

static int64_t nudge(int64_t number, Choices &choices) {
  if (!llvm::isInt<48>(number))
    return number;
  if (choices.chance(35))
    return choices.oneOf<int64_t>({0, 1, 2, 3, 4, 5, 7, 8, -1});
  return choices.oneOf({number + 1, number - 1, number + 1, number - 1,
                        number * 2, number / 2, number + 2, -number});
}

static Numbers varyNumbers(Numbers numbers, Choices &choices) {
  // Often an empty list stands for the identity of some length.
  if (numbers.empty()) {
    numbers.resize(choices.between(1, 3));
    std::iota(numbers.rbegin(), numbers.rend(), 0);
    return numbers;
  }
  size_t size = numbers.size(), at = choices.below(size);
  unsigned swaps = isPermutation(numbers) ? 90 : 20;
  if (size > 1 && choices.chance(swaps))
    std::swap(numbers[at], numbers[(at + 1 + choices.below(size - 1)) % size]);
  else if (choices.chance(12))
    numbers.erase(numbers.begin() + at);
  else if (choices.chance(8))
    numbers.push_back(choices.below(size + 2));
  else
    numbers[at] = nudge(numbers[at], choices);
  return numbers;
}

/// Another case of an enum attribute of any dialect, or null. MLIR keeps no
/// list of the cases, but its parser gives one when it meets a word that is
/// none.
static Attribute varyEnum(Attribute attribute, Choices &choices) {
  std::string text, message;
  llvm::raw_string_ostream(text) << attribute;
  size_t end = StringRef(text).rtrim('>').size();
  size_t start = StringRef(text).take_front(end).find_last_of("< ") + 1;
  if (start == 0 || end == text.size())
    return nullptr;
  MLIRContext *context = attribute.getContext();
  ScopedDiagnosticHandler listener(
      context, [&](Diagnostic &said) { message += said.str() + "\n"; });
  auto parseWith = [&](StringRef word) {
    return parseAttribute(std::string(text).replace(start, end - start, word),
                          context);
  };
  parseWith("_");
  SmallVector<StringRef> words;
  StringRef listed = StringRef(message).split("one of").second;
  llvm::SplitString(listed.split('\n').first, words, " ,:[]");
  llvm::erase(words, StringRef(text).slice(start, end));
  return words.empty() ? nullptr : parseWith(choices.among(words));
}

static Attribute varyScalar(TypedAttr scalar, Choices &choices) {
  auto integer = dyn_cast<IntegerAttr>(scalar);
  if (integer && integer.getValue().getBitWidth() == 0)
    return nullptr;
  if (integer && (integer.getType().isInteger(1) || !choices.chance(60)))
    return IntegerAttr::get(integer.getType(),
                            integer.getValue() +
                                choices.oneOf<int64_t>({1, -1}));
  return gen::drawLiteral(choices, scalar.getType());
}

static Attribute varyData(Attribute data, Choices &choices);

static Attribute varyElements(DenseIntOrFPElementsAttr dense,
                              Choices &choices) {
  if (dense.empty())
    return nullptr;
  constexpr int64_t mostDistinct = 256;
  size_t at = choices.below(std::min(dense.size(), mostDistinct));
  Attribute element = varyData(dense.getValues<Attribute>()[at], choices);
  if (!element)
    return nullptr;
  if (dense.size() > mostDistinct || choices.chance(dense.isSplat() ? 65 : 25))
    return DenseElementsAttr::get(dense.getType(), element);
  auto elements = llvm::to_vector(dense.getValues<Attribute>());
  elements[at] = element;
  return DenseElementsAttr::get(dense.getType(), elements);
}

static Attribute varyEntry(ArrayAttr array, Choices &choices,
                           Attribute (*varyOne)(Attribute, Choices &)) {
  if (array.empty())
    return nullptr;
  SmallVector<Attribute> entries(array.getValue());
  Attribute &entry = entries[choices.below(entries.size())];
  entry = varyOne(entry, choices);
  return entry ? ArrayAttr::get(array.getContext(), entries) : nullptr;
}

/// The value of a constant, nudged or at an edge; or null.
static Attribute varyData(Attribute data, Choices &choices) {
  if (isa<IntegerAttr, FloatAttr>(data))
    return varyScalar(cast<TypedAttr>(data), choices);
  if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(data))
    return varyElements(dense, choices);
  auto parts = dyn_cast<ArrayAttr>(data);
  return parts ? varyEntry(parts, choices, varyData) : nullptr;
}

/// An attribute that says what an op does, changed a little; or null.
static Attribute vary(Attribute attribute, Choices &choices) {
  if (std::optional<Numbers> numbers = numbersOf(attribute))
    return withNumbers(attribute, varyNumbers(*numbers, choices));
  if (auto map = dyn_cast<AffineMapAttr>(attribute))
    return AffineMapAttr::get(varyMap(map.getValue(), choices));
  if (auto set = dyn_cast<IntegerSetAttr>(attribute))
    return IntegerSetAttr::get(varySet(set.getValue(), choices));
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return varyEntry(array, choices, vary);
  auto integer = dyn_cast<IntegerAttr>(attribute);
  if (integer &&
      llvm::is_contained({32U, 64U}, integer.getValue().getBitWidth())) {
    // It may be an enum, of which none has more cases.
    constexpr unsigned cases = 16;
    const APInt &old = integer.getValue();
    int64_t number = choices.chance(40) ? choices.below(cases)
                                        : nudge(old.getSExtValue(), choices);
    return IntegerAttr::get(integer.getType(),
                            APInt(64, number).trunc(old.getBitWidth()));
  }
  if (isa<BuiltinDialect>(attribute.getDialect()))
    return varyData(attribute, choices);
  return varyEnum(attribute, choices);
}

bool varyAttribute(Operation *op, Editor &editor) {
  SmallVector<NamedAttribute> attributes = attributesOf(op);
  if (attributes.empty())
    return false;
  NamedAttribute chosen = editor.choices.among(attributes);
  Attribute old = chosen.getValue();
  // A constant whose value has another type than itself describes a shape.
  auto dense = dyn_cast<DenseElementsAttr>(old);
  bool isData = op->hasTrait<OpTrait::ConstantLike>() &&
                (!dense || dense.getType() == op->getResult(0).getType());
  Attribute value = (isData ? varyData : vary)(old, editor.choices);
  if (!value || value == old)
    return false;
  setAttribute(op, chosen.getName(), value);
  // Without a repair to follow, the op has to be right as it is.
  return op->getAttr(chosen.getName()) == value &&
         (!editor.keepsSignatures || isValidAlone(op));
}

/// Values for an attribute of which only the name is known.
static SmallVector<Attribute> guessValues(StringAttr name, Editor &editor) {
  Builder builder(name.getContext());
  Choices &choices = editor.choices;
  SmallVector<Attribute> guesses;
  editor.donor.walk([&](Operation *other) {
    if (Attribute seen = other->getAttr(name); seen && guesses.empty())
      guesses.push_back(seen);
  });
  int64_t number = choices.oneOf({1, 2, 0, 4, 3, 8, 16, 64});
  Numbers list = varyNumbers({}, choices);
  guesses.append(
      {builder.getUnitAttr(), builder.getBoolAttr(true),
       builder.getI64IntegerAttr(number), builder.getI32IntegerAttr(number),
       builder.getDenseI64ArrayAttr(list), builder.getI64ArrayAttr(list)});
  return guesses;
}

bool toggleAttribute(Operation *op, Editor &editor) {
  ArrayRef<StringAttr> names = op->getName().getAttributeNames();
  if (names.empty())
    return false;
  StringAttr name = editor.choices.among(names);
  if (name.getValue().ends_with("SegmentSizes"))
    return false;
  if (Attribute old = op->getAttr(name)) {
    resetAttribute(op, name);
    return op->getAttr(name) != old && isValidAlone(op);
  }
  for (Attribute guess : guessValues(name, editor)) {
    op->setAttr(name, guess);
    if (op->getAttr(name) && isValidAlone(op))
      return true;
  }
  return false;
}

/// Puts `value` as the `position`th into a group of `count` operands: one that
/// is so long, or else the last operands of all.
static bool insertIntoGroup(Operation *op, Value value, int64_t position,
                            int64_t count, Choices &choices) {
  int64_t start = op->getNumOperands() - count;
  if (std::optional<Numbers> groups = operandGroupsOf(op)) {
    auto fitting = llvm::filter_to_vector(
        llvm::seq<size_t>(1, groups->size()),
        [&](size_t group) { return (*groups)[group] == count; });
    if (fitting.empty())
      return false;
    size_t group = choices.among(fitting);
    start = std::accumulate(groups->begin(), groups->begin() + group, 0L);
    ++(*groups)[group];
    setOperandGroups(op, *groups);
  }
  if (start >= 0)
    op->insertOperands(start + position, value);
  return start >= 0;
}

// By convention a list named `static_...` marks entries that operands give.
bool makeEntryDynamic(Operation *op, Editor &editor) {
  auto lists = llvm::filter_to_vector(attributesOf(op), [](NamedAttribute one) {
    auto list = dyn_cast<DenseI64ArrayAttr>(one.getValue());
    return list && !list.empty() &&
           one.getName().strref().starts_with("static");
  });
  if (lists.empty())
    return false;
  NamedAttribute list = editor.choices.among(lists);
  Numbers numbers = *numbersOf(list.getValue());
  auto *entry = numbers.begin() + editor.choices.below(numbers.size());
  if (ShapedType::isDynamic(*entry))
    return false;
  OpBuilder builder(op);
  Value value =
      editor.choices.chance(40)
          ? editor.any(builder.getIndexType(), op)
          : arith::ConstantIndexOp::create(builder, op->getLoc(), *entry);
  int64_t count = llvm::count(numbers, ShapedType::kDynamic);
  int64_t position = std::count(numbers.begin(), entry, ShapedType::kDynamic);
  *entry = ShapedType::kDynamic;
  op->setAttr(list.getName(), withNumbers(list.getValue(), numbers));
  return insertIntoGroup(op, value, position, count, editor.choices);
}

} // namespace assay::mutation
