#include "assay/Check/Inputs.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/IR/TypeUtilities.h"

#include <cmath>

using namespace mlir;

namespace assay {
namespace {
/// SplitMix64: fast, and the same on every host.
struct Random {
  uint64_t below(uint64_t bound) { return next() % bound; }
  uint64_t next() {
    uint64_t mixed = state += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  uint64_t state;
};
} // namespace

ArrayRef<InputPlan> inputPlans() {
  using enum InputPlan::Style;
  // The first six are all that most functions get, so size 0 is among them.
  static constexpr InputPlan plans[] = {
      {Extents, 3},  {Indices, 4},  {Edges, 2},    {Mixed, 5},
      {Equal, 1},    {Edges, 0},    {Edges, 3},    {Extents, 0},
      {Extents, 1},  {Indices, 8},  {Ones, 8},     {Indices, 1},
      {Extents, 16}, {Extents, 32}, {Indices, 64}, {Ones, 1024}};
  return plans;
}

ArrayRef<InputPlan> conditionedPlans() {
  static constexpr InputPlan plans[] = {
      {InputPlan::Extents, 3, nullptr, {}, InputPlan::Floats::Scaled},
      {InputPlan::Indices, 4, nullptr, {}, InputPlan::Floats::SmallIntegers}};
  return plans;
}

static constexpr unsigned edgeKinds = 8;

static APInt edgeInteger(Random &random, unsigned width, uint64_t kind) {
  switch (kind % edgeKinds) {
  case 0:
    return APInt::getSignedMinValue(width);
  case 1:
    return APInt::getSignedMaxValue(width);
  case 2:
    return APInt::getOneBitSet(width, random.below(width));
  case 3:
    return APInt(64, random.next()).sextOrTrunc(width);
  default:
    return APInt(64, random.below(5) - 2).sextOrTrunc(width);
  }
}

static double drawFloat(Random &random, const InputPlan &plan) {
  static constexpr double edges[] = {0.0,       -0.0, 1.0,   -1.0,
                                     0.1,       1e30, -7.5,  INFINITY,
                                     -INFINITY, NAN,  1e-40, 3.0};
  if (plan.floats == InputPlan::Floats::SmallIntegers)
    return static_cast<double>(random.below(5)) - 2;
  if (plan.floats == InputPlan::Floats::Scaled)
    return (static_cast<double>(random.below(2001)) - 1000) / 577 /
           std::sqrt(plan.size);
  if (plan.style == InputPlan::Edges)
    return edges[random.below(std::size(edges))];
  if (plan.style == InputPlan::Mixed)
    return (static_cast<double>(random.below(2001)) - 1000) / 70;
  // No power of two, so that sums round and their order shows.
  return static_cast<double>(1 + random.below(400)) / 97;
}

/// One of the floats at which roundings and conversions change their ways.
static Datum turningFloat(ScalarType type, uint64_t kind) {
  const llvm::fltSemantics &format = *type.semantics;
  int precision = APFloat::semanticsPrecision(format);
  // From `whole` on, every float is an integer.
  double whole = std::ldexp(1, precision - 1), belowOne = 1 - 0.5 / whole;
  double least = std::ldexp(1, APFloat::semanticsMinExponent(format));
  double largest =
      std::ldexp(2 * belowOne, APFloat::semanticsMaxExponent(format));
  const double numbers[] = {belowOne / 2, -0.5,          2.5,         whole + 1,
                            -0.75,        0x1p31,        -1.5,        largest,
                            0.5,          -whole - 1,    whole - 0.5, 0x1p63,
                            least / 2,    -belowOne / 2, 255.5,       -128.5};
  return Datum::ofFloat(numbers[kind % std::size(numbers)], type);
}

/// An integer beside the end of a narrower type, or beside the width of its
/// own.
static Datum turningInteger(Random &random, unsigned width) {
  static constexpr unsigned powers[] = {7, 8, 15, 16, 31, 32, 24, 53};
  APInt value(width, 0);
  if (random.below(4) == 0)
    value += width;
  else
    value.setBit(powers[random.below(std::size(powers))] % width);
  value += APInt(64, random.below(3) - 1).sextOrTrunc(width);
  return Datum::ofInteger(random.below(4) == 0 ? -value : value);
}

static std::optional<Datum> drawNear(Random &random, ScalarType scalar,
                                     const Landmarks &landmarks) {
  auto among = [&](const auto &list) {
    return list[random.below(list.size())];
  };
  if (scalar.semantics && !landmarks.floats.empty())
    return Datum::ofFloat(among(landmarks.floats), scalar);
  if (scalar.semantics || scalar.width == 1 || landmarks.integers.empty())
    return std::nullopt;
  APInt value(64, among(landmarks.integers));
  value += among(std::array<int64_t, 4>{0, 0, 1, -1});
  return Datum::ofInteger(value.sextOrTrunc(scalar.width));
}

namespace {
/// What a number is drawn for.
enum class Role { Argument, Element, IndexElement };
} // namespace

static Datum drawScalar(Random &random, ScalarType scalar,
                        const InputPlan &plan, Role role) {
  if (plan.landmarks && scalar.width > 8 && random.below(5) == 0)
    return scalar.semantics ? turningFloat(scalar, random.next())
                            : turningInteger(random, scalar.width);
  if (plan.landmarks && random.below(4) > 0)
    if (auto near = drawNear(random, scalar, *plan.landmarks))
      return *near;
  if (scalar.semantics)
    return Datum::ofFloat(drawFloat(random, plan), scalar);
  if (plan.style == InputPlan::Edges || plan.style == InputPlan::Equal)
    return Datum::ofInteger(edgeInteger(random, scalar.width, random.next()));
  uint64_t value = random.below(std::max<int64_t>(plan.size, 1));
  if (plan.style == InputPlan::Mixed || scalar.width == 1)
    value = random.below(41) - 20;
  else if (role == Role::Element && plan.style == InputPlan::Extents)
    value = 1 + random.below(100);
  else if (role == Role::Argument && plan.style != InputPlan::Indices)
    value = plan.style == InputPlan::Ones ? 1 : plan.size;
  return Datum::ofInteger(APInt(64, value).sextOrTrunc(scalar.width));
}

static void fill(Datum &value, Random &random, ScalarType scalar,
                 const InputPlan &plan, Role role) {
  if (!value.object) {
    value = drawScalar(random, scalar, plan, role);
    return;
  }
  for (Datum &element : value.ownAggregate().elements)
    fill(element, random, scalar, plan, role);
}

static Shape drawShape(ShapedType type, Random &random, InputPlan plan) {
  Shape shape = type.hasRank() ? Shape(type.getShape())
                               : Shape(random.below(3), ShapedType::kDynamic);
  for (int64_t &size : shape)
    if (ShapedType::isDynamic(size))
      size = plan.style == InputPlan::Mixed ? 1 + random.below(plan.size)
                                            : plan.size;
  return shape;
}

/// About how many elements of `array` go into one sum. A matrix or a filter has
/// one row of those for each output, and which way round is not known.
static int64_t fanInOf(const Datum &array) {
  const Aggregate &all = array.aggregate();
  if (all.shape.size() < 2 || all.elements.empty())
    return 1;
  return std::ssize(all.elements) /
         std::max(all.shape.front(), all.shape.back());
}

std::optional<Datum> drawLeaf(Machine &machine, Type type, InputPlan plan,
                              uint64_t seed, uint64_t position) {
  if (isa<OpaqueType, NoneType>(type))
    return Datum::ofIndex(position);
  if (!isObservable(type) || ScalarType::of(type).width == 0) {
    machine.unsupported("an input that is a function, a pointer or the like");
    return std::nullopt;
  }
  Random random{seed};
  bool isShared = plan.style == InputPlan::Equal && !isa<ShapedType>(type);
  random.state =
      random.next() + (isShared ? 0 : position + 1) * 0xD1B54A32D192ED03;
  if (plan.turn && type.isIntOrIndex())
    return Datum::ofInteger(
        edgeInteger(random, ScalarType::of(type).width,
                    *plan.turn + position * (1 + *plan.turn / edgeKinds) * 3));
  if (plan.turn && isa<FloatType>(type) && type.getIntOrFloatBitWidth() > 8)
    return turningFloat(ScalarType::of(type), *plan.turn + 5 * position);
  if (type.isIntOrIndexOrFloat())
    return drawScalar(random, ScalarType::of(type), plan, Role::Argument);

  Type element = isShaped(type) ? getElementTypeOrSelf(type) : type;
  const Format &format = machine.program.formats[element];
  if (!machine.reserve(llvm::SaturatingMultiply(format.size, sizeof(Datum))))
    return std::nullopt;
  std::optional<Datum> value = format.filledWith(Datum());
  if (isShaped(type))
    value = machine.makeAggregate(
        drawShape(cast<ShapedType>(type), random, plan), *value);
  Type scalar = getElementTypeOrSelf(element);
  if (auto complex = dyn_cast<ComplexType>(scalar))
    scalar = complex.getElementType();
  if (value && plan.floats == InputPlan::Floats::Scaled &&
      isa<FloatType>(scalar))
    plan.size = fanInOf(*value);
  if (value)
    fill(*value, random, ScalarType::of(scalar), plan,
         scalar.isIndex() ? Role::IndexElement : Role::Element);
  return value;
}

uint64_t hashOf(ArrayRef<Datum> leaves) {
  uint64_t hash = 0;
  for (const Datum &leaf : leaves)
    forEachScalar(leaf, [&](const Datum &scalar) {
      hash = (llvm::rotl(hash, 29) + (scalar.isPoison() ? 0 : scalar.bits)) *
             0x9E3779B97F4A7C15;
    });
  return hash;
}

std::string printInputs(FunctionOpInterface entry, ArrayRef<Datum> inputs) {
  SmallVector<Attribute> attributes;
  for (auto [input, type] :
       llvm::zip(inputs, leavesOf(entry.getArgumentTypes())))
    if (!attributes.emplace_back(toAttribute(input, type)))
      return "";
  std::string text;
  llvm::raw_string_ostream(text)
      << ArrayAttr::get(entry.getContext(), attributes);
  return text;
}

/// Whether `given` can stand for a leaf of `type`. A tensor stands for a
/// buffer, or for a complex number.
static bool fits(TypedAttr given, Type type) {
  if (!given || given.getType() == type)
    return static_cast<bool>(given);
  if (isa<ComplexType>(type))
    return given.getType() == RankedTensorType::get({}, type);
  return isShaped(type) && isa<TensorType>(given.getType()) &&
         getElementTypeOrSelf(type) == getElementTypeOrSelf(given) &&
         succeeded(verifyCompatibleShape(type, given.getType()));
}

std::optional<Data> parseInputs(Machine &machine, FunctionOpInterface entry,
                                StringRef text) {
  ScopedDiagnosticHandler quiet(entry.getContext(), [](Diagnostic &) {});
  auto stored =
      dyn_cast_if_present<ArrayAttr>(parseAttribute(text, entry.getContext()));
  Types types = leavesOf(entry.getArgumentTypes());
  if (!stored || stored.size() != types.size())
    return std::nullopt;
  Data inputs;
  for (auto [attribute, type] : llvm::zip(stored, types)) {
    auto typed = dyn_cast<TypedAttr>(attribute);
    auto value = fits(typed, type) ? machine.constant(typed, typed.getType())
                                   : std::nullopt;
    if (!value)
      return std::nullopt;
    inputs.push_back(isa<ComplexType>(type) ? value->aggregate().elements[0]
                                            : *value);
  }
  return inputs;
}

} // namespace assay
