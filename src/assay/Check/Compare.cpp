#include "assay/Check/Compare.h"

#include "assay/Support/Source.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace mlir;

namespace assay {
namespace {
enum class Match { Same, Doubtful, Different };
} // namespace

/// Half of the type's digits, which any sane approximation keeps.
static bool isClose(double expected, double actual, ScalarType type) {
  double tolerance =
      std::exp2(-0.5 * APFloat::semanticsPrecision(*type.semantics));
  // Approximations of f64 are seldom better than those of f32.
  tolerance = std::max(tolerance, 1e-5);
  return expected == actual ||
         std::abs(expected - actual) <=
             tolerance * std::max(std::abs(expected), 1.0);
}

static Match match(const Datum &expected, const Datum &actual,
                   ScalarType type) {
  if (expected.isPoison() || (expected.isUndef() && !actual.isPoison()))
    return Match::Same;
  if (!actual.isPoison() &&
      expected.integer(type.width) == actual.integer(type.width))
    return Match::Same;
  // Only the original can leave a result open. If it is exact, an approximate
  // result is a fault, unless it is only that of a NaN's bits.
  if (type.semantics && !actual.isPoison()) {
    double wanted = expected.real(type), got = actual.real(type);
    if ((std::isnan(wanted) && std::isnan(got)) ||
        ((expected.taint & Inexact) && isClose(wanted, got, type)))
      return Match::Same;
    // It may have been rounded in a narrower type.
    if ((expected.taint & Inexact) &&
        std::abs(wanted - got) <= std::abs(wanted) / 128)
      return Match::Doubtful;
  }
  uint8_t doubts =
      Unstable | Arbitrary | (type.semantics ? 0 : Inexact | OpenPayload);
  return expected.taint & doubts ? Match::Doubtful : Match::Different;
}

static Match match(const Datum &expected, const Datum &actual, Type type,
                   size_t &position) {
  if (expected.isPoison())
    return Match::Same;
  if (isShaped(type) && (actual.isPoison() || expected.aggregate().shape !=
                                                  actual.aggregate().shape))
    return Match::Different;
  std::vector<const Datum *> scalars;
  forEachScalar(actual, [&](const Datum &value) { scalars.push_back(&value); });
  Match worst = Match::Same;
  size_t next = 0;
  forEachScalar(
      expected, [&, scalar = ScalarType::of(type)](const Datum &value) {
        Match one = next < scalars.size() ? match(value, *scalars[next], scalar)
                                          : Match::Different;
        if (one > worst)
          std::tie(worst, position) = std::tie(one, next);
        ++next;
      });
  return worst;
}

/// A leaf, and its scalar at `position` if that is too far in to be shown.
static std::string show(const Datum &leaf, Type type, size_t position) {
  constexpr size_t shown = 24;
  std::string text = formatLeaf(leaf, type, shown);
  size_t next = 0;
  if (position >= shown)
    forEachScalar(leaf, [&](const Datum &value) {
      if (next++ == position)
        text = formatScalar(value, ScalarType::of(type)) + " at element " +
               std::to_string(position) + " of " + text;
    });
  return text;
}

/// A few events from `first` on, as one line.
static std::string show(const Trace &trace, size_t first) {
  constexpr size_t before = 3, shown = 8;
  first -= std::min(first, before);
  std::string text = first > 0 ? "..." : "";
  ArrayRef<Trace::Event> events = trace.events().drop_front(first);
  for (const Trace::Event &event : events.take_front(shown))
    text += event.text + formatScalar(event.number, event.type);
  text += events.size() > shown ? "..." : trace.tail();
  llvm::replace(text, '\n', ';');
  return text.empty() ? "nothing" : abbreviate(text, 400);
}

static Match match(const Trace &expected, const Trace &actual,
                   size_t &position) {
  Match worst = Match::Same;
  size_t next = 0;
  for (auto [wanted, got] : llvm::zip(expected.events(), actual.events())) {
    Match one = wanted.text == got.text && wanted.type == got.type
                    ? match(wanted.number, got.number, wanted.type)
                    : Match::Different;
    if (one > worst)
      std::tie(worst, position) = std::tie(one, next);
    ++next;
  }
  if (worst == Match::Different ||
      (expected.events().size() == actual.events().size() &&
       expected.tail() == actual.tail()))
    return worst;
  position = next;
  return Match::Different;
}

std::optional<Difference> compare(const Observation &expected,
                                  const Observation &actual) {
  std::optional<Difference> found;
  for (auto [wanted, got] : llvm::zip(expected.items, actual.items)) {
    size_t position = 0;
    Match result = wanted.type && got.type
                       ? match(wanted.value, got.value, wanted.type, position)
                       : Match::Same;
    if (result != Match::Same)
      found = {wanted.label, show(wanted.value, wanted.type, position),
               show(got.value, got.type, position), result == Match::Doubtful};
    if (result == Match::Different)
      return found;
  }
  size_t position = 0;
  Match result = match(expected.trace, actual.trace, position);
  if (result != Match::Same)
    found = {"the sequence of prints and external calls",
             show(expected.trace, position), show(actual.trace, position),
             result == Match::Doubtful};
  return found;
}

} // namespace assay
