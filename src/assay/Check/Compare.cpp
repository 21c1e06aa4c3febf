#include "assay/Check/Compare.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace mlir;

namespace assay {

static bool isWithinTolerance(double expected, double actual,
                              const FloatOptions &floats) {
  if (std::isnan(expected) && std::isnan(actual))
    return true;
  bool hasTolerance = floats.atol > 0 || floats.rtol > 0;
  return hasTolerance && std::isfinite(expected) &&
         std::abs(expected - actual) <=
             floats.atol + floats.rtol * std::abs(expected);
}

static bool refines(const Scalar &expected, const Scalar &actual,
                    const FloatOptions &floats) {
  if (actual.datum->isPoison())
    return false;
  if (expected.datum->isUndef() || actual.datum->isUndef())
    return expected.datum->isUndef();
  return expected.hasBitsOf(actual) ||
         (expected.type.semantics &&
          isWithinTolerance(expected.number(), actual.number(), floats));
}

void Comparison::add(Place place, const Scalar &expected, const Scalar &actual,
                     uint8_t steering, const FloatOptions &floats) {
  if (expected.datum->isPoison())
    return;
  uint8_t taint = expected.datum->taint | steering;
  if (refines(expected, actual, floats)) {
    isLooser |=
        (actual.datum->taint & Inexact) && !(taint & (Inexact | Arbitrary));
    return;
  }
  bool readsOpenBits = !expected.type.semantics && (taint & OpenPayload);
  if ((taint & Unstable) || readsOpenBits)
    hasUnstable = true;
  else if (taint & Arbitrary)
    hasArbitrary = true;
  else if ((taint & Inexact) && floats.mode != FloatOptions::Mode::Exact)
    inexact.push_back(place);
  else
    wrong.push_back(place);
}

Comparison::Comparison(const Outputs &expected, const Outputs &actual,
                       const FloatOptions &floats) {
  uint8_t steering = expected.seen.steeringTaints;
  isLooser = actual.seen.steeringTaints & ~steering & Inexact;
  for (size_t output = 0; output < expected.size(); ++output) {
    if (!expected.isIn(actual, output))
      continue;
    if (!expected.hasFormOf(actual, output)) {
      misshapen = misshapen.value_or(output);
      continue;
    }
    for (auto [position, wanted, got] :
         llvm::enumerate(expected[output], actual[output]))
      add({output, position}, wanted, got, steering, floats);
  }
}

static Outcome describeAt(const Outputs &expected, const Outputs &actual,
                          Place place) {
  Outcome outcome =
      Outcome::finding(Kind::WrongResult, {Reason::Differs},
                       expected.labelOf(place.output) + " differs");
  outcome.expected = expected.show(place);
  outcome.actual = actual.show(place);
  return outcome;
}

Outcome describeForm(const Outputs &expected, const Outputs &actual,
                     size_t output) {
  if (expected.isTrace(output))
    return describeAt(expected, actual,
                      {output, expected.firstDifferingEvent(actual)});
  Outcome outcome = describeAt(expected, actual, {output, 0});
  const Datum &wanted = expected.seen.items[output].value,
              &got = actual.seen.items[output].value;
  // The values of empty arrays look alike.
  if (isShaped(expected.seen.items[output].type) && wanted.object && got.object)
    outcome.details = "the sizes " + formatIndices(wanted.aggregate().shape) +
                      " have become " + formatIndices(got.aggregate().shape) +
                      "\n";
  return outcome;
}

/// The largest errors at `places`; empty if they are not between two floats.
static std::string describeErrors(const Outputs &expected,
                                  const Outputs &actual,
                                  ArrayRef<Place> places) {
  std::optional<double> absolute, relative;
  for (Place place : places) {
    double wanted = expected[place].number();
    double error = std::abs(wanted - actual[place].number());
    if (!expected[place].type.semantics || actual[place].datum->isPoison() ||
        std::isnan(error))
      continue;
    absolute = std::max(absolute.value_or(0), error);
    relative = std::fmax(relative.value_or(0), error / std::abs(wanted));
  }
  if (!absolute)
    return "";
  return llvm::formatv("the largest error is {0} absolute and {1} relative\n",
                       llvm::format("%.3g", *absolute),
                       llvm::format("%.3g", *relative));
}

Outcome describeDifference(const Outputs &expected, const Outputs &actual,
                           ArrayRef<Place> places) {
  Place first = places.front();
  places = places.take_while(
      [&](Place place) { return place.output == first.output; });
  Outcome outcome = describeAt(expected, actual, first);
  if (std::string index = expected.indexOf(first); !index.empty())
    outcome.details =
        llvm::formatv("{0} of {1} elements differ, the first at {2}\n",
                      places.size(), expected[first.output].size(), index);
  outcome.details += describeErrors(expected, actual, places);
  return outcome;
}

/// Whether a fault in computing `expected` would most likely have shown.
static bool isTelling(const Scalar &expected, const Scalar &actual) {
  if (expected.datum->isPoison() || expected.datum->isUndef())
    return false;
  double wanted = expected.number(), got = actual.number();
  return wanted == got || std::abs(wanted - got) <= std::abs(wanted) / 8;
}

/// Which scalars of an item the run has left as it was given them.
static SmallVector<bool> findUntouched(const Observation::Item &item,
                                       ArrayRef<Scalar> scalars) {
  SmallVector<bool> untouched(scalars.size());
  size_t next = 0;
  if (item.input)
    forEachScalar(*item.input, [&](const Datum &given) {
      const Scalar &left = scalars[next];
      untouched[next++] =
          !left.datum->isPoison() && left.hasBitsOf({&given, left.type});
    });
  return untouched;
}

Contents weigh(const Outputs &expected, const Outputs &actual) {
  const Observation &seen = expected.seen;
  bool isSilent = true;
  for (auto [output, item] : llvm::enumerate(seen.items)) {
    if (!expected.isIn(actual, output) || item.isGlobal)
      continue;
    SmallVector<bool> untouched = findUntouched(item, expected[output]);
    for (auto [wanted, got, isOld] :
         llvm::zip(expected[output], actual[output], untouched))
      if (!isOld && isTelling(wanted, got))
        return Contents::Numbers;
    isSilent &= item.input && !llvm::is_contained(untouched, false);
  }
  // Globals may hold what they started with, so they only speak for a function
  // that has nothing else to show.
  for (size_t output = 0; output < expected.size(); ++output) {
    bool counts =
        expected.isTrace(output) || (isSilent && seen.items[output].isGlobal);
    for (auto [wanted, got] : llvm::zip(expected[output], actual[output]))
      if (counts && isTelling(wanted, got))
        return Contents::Numbers;
  }
  return isSilent && seen.trace.events().empty() ? Contents::Silent
                                                 : Contents::None;
}

} // namespace assay
