#include "assay/Check/Inputs.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/xxhash.h"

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

static double drawFloat(Random &random, InputPlan plan) {
  static constexpr double edges[] = {0.0,       -0.0, 1.0,   -1.0,
                                     0.1,       1e30, -7.5,  INFINITY,
                                     -INFINITY, NAN,  1e-40, 3.0};
  if (plan.style == InputPlan::Edges)
    return edges[random.below(std::size(edges))];
  if (plan.style == InputPlan::Mixed)
    return (static_cast<double>(random.below(2001)) - 1000) / 70;
  // No power of two, so that sums round and their order shows.
  return static_cast<double>(1 + random.below(400)) / 97;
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

static Datum drawScalar(Random &random, Type type, InputPlan plan,
                        bool isElement) {
  ScalarType scalar = ScalarType::of(type);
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
  else if (isElement && plan.style == InputPlan::Extents && !type.isIndex())
    value = 1 + random.below(100);
  else if (!isElement && plan.style != InputPlan::Indices)
    value = plan.style == InputPlan::Ones ? 1 : plan.size;
  return Datum::ofInteger(APInt(64, value).sextOrTrunc(scalar.width));
}

static void fill(Datum &value, Random &random, Type scalar, InputPlan plan) {
  if (!value.object) {
    value = drawScalar(random, scalar, plan, true);
    return;
  }
  for (Datum &element : value.ownAggregate().elements)
    fill(element, random, scalar, plan);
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
  if (type.isIntOrIndexOrFloat())
    return drawScalar(random, type, plan, false);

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
  if (value)
    fill(*value, random, scalar, plan);
  return value;
}

std::optional<Datum> drawAnswer(Machine &machine, StringRef callee,
                                uint64_t ordinal, Type type,
                                uint64_t position) {
  return drawLeaf(machine, type, {InputPlan::Indices, 4},
                  llvm::xxh3_64bits(callee) + ordinal, position);
}

} // namespace assay
