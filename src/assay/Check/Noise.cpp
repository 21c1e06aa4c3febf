#include "assay/Check/Noise.h"

#include <cmath>

namespace assay {

// A perturbation is about twice a real rounding error, and the widest of
// several runs is taken. So a right evaluation is seldom a whole spread away.
static constexpr double nearSpreads = 3, farSpreads = 16;

Noise::Noise(const Outputs &expected, const Outputs &actual,
             llvm::ArrayRef<Place> places, bool mayOverflow)
    : expected(expected), actual(actual), typical(expected.size()),
      mayOverflow(mayOverflow) {
  for (Place place : places)
    spreads.push_back({place});
}

static double moveOf(const Scalar &expected, const Scalar &perturbed) {
  double move = std::abs(expected.number() - perturbed.number());
  bool isNumber = !expected.datum->isPoison() && !perturbed.datum->isPoison();
  return isNumber && std::isfinite(move) ? move : 0;
}

static double rootMeanSquareMove(llvm::ArrayRef<Scalar> expected,
                                 llvm::ArrayRef<Scalar> perturbed) {
  double length = 0;
  for (auto [wanted, moved] : llvm::zip(expected, perturbed))
    length = std::hypot(length, moveOf(wanted, moved));
  return length / std::sqrt(std::max<size_t>(expected.size(), 1));
}

static bool isAlike(const Scalar &perturbed, const Scalar &actual) {
  if (perturbed.datum->isPoison() || actual.datum->isPoison())
    return perturbed.datum->isPoison();
  double moved = perturbed.number(), got = actual.number();
  return moved == got || (!std::isfinite(moved) && !std::isfinite(got));
}

static bool isFinite(const Scalar &one) {
  return !one.datum->isPoison() && std::isfinite(one.number());
}

/// Whether both runs stay finite where the original overflows, as one does that
/// skips a rounding to a narrow type.
static bool avoidsOverflow(const Scalar &expected, const Scalar &perturbed,
                           const Scalar &actual) {
  return std::isinf(expected.number()) && isFinite(perturbed) &&
         isFinite(actual);
}

void Noise::add(const Observation &perturbed) {
  if (perturbed.fault) {
    diverged = true;
    return;
  }
  Outputs moved(perturbed);
  for (size_t output = 0; output < expected.size(); ++output)
    if (expected.isIn(moved, output) && !expected.hasFormOf(moved, output)) {
      diverged = true;
      return;
    }
  // The numbers of a trace need have nothing to do with each other.
  for (size_t output = 0; !expected.isTrace(output); ++output)
    typical[output] = std::max(
        typical[output], rootMeanSquareMove(expected[output], moved[output]));
  for (Spread &spread : spreads) {
    if (!expected.isIn(moved, spread.place.output))
      continue;
    spread.widest = std::max(
        spread.widest, moveOf(expected[spread.place], moved[spread.place]));
    spread.hasMet |= isAlike(moved[spread.place], actual[spread.place]) ||
                     avoidsOverflow(expected[spread.place], moved[spread.place],
                                    actual[spread.place]);
    spread.hasLeapt |=
        isFinite(expected[spread.place]) != isFinite(moved[spread.place]);
  }
}

Noise::Distance Noise::distanceAt(const Spread &spread) const {
  const Scalar &wanted = expected[spread.place], &got = actual[spread.place];
  if (spread.hasMet)
    return Distance::Near;
  double from = wanted.number();
  // Beside a pole, a few runs need not come upon what another evaluation does.
  bool isErratic =
      spread.hasLeapt || (wanted.type.semantics &&
                          spread.widest > std::max(std::abs(from), 1.0) / 2);
  Distance far = isErratic ? Distance::Between : Distance::Far;
  // Whether a sum overflows, and to what, depends on its order.
  if (!isFinite(wanted) || !isFinite(got))
    return mayOverflow ? Distance::Near : far;
  double to = got.number();
  double scale = spread.widest;
  if (wanted.type.semantics)
    scale = std::max(scale, unitInLastPlace(from, wanted.type) / 2);
  double error = std::abs(from - to);
  if (error <= nearSpreads * scale)
    return Distance::Near;
  // An element on the brink of a threshold may not have moved in any run, but
  // can then move as far as its neighbours.
  bool isFar =
      error > farSpreads * std::max(scale, typical[spread.place.output]);
  return isFar ? far : Distance::Between;
}

Noise::Distance Noise::distance() const {
  Distance worst = Distance::Near;
  for (const Spread &spread : spreads)
    worst = std::max(worst, distanceAt(spread));
  return worst;
}

std::vector<Place> Noise::farPlaces() const {
  std::vector<Place> places;
  for (const Spread &spread : spreads)
    if (distanceAt(spread) == Distance::Far)
      places.push_back(spread.place);
  return places;
}

} // namespace assay
