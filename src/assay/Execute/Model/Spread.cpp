#include "assay/Execute/Model/Spread.h"

#include <cmath>

namespace assay {

// As in the interpreter: a perturbation is larger than a real rounding error,
// so a right evaluation is seldom a whole spread away.
static constexpr double nearSpreads = 3, farSpreads = 16;

double distanceBetween(const Array &one, const Array &other, size_t position) {
  double from = one.number(position), to = other.number(position);
  if (!one.scalar.semantics)
    return one.bits(position) == other.bits(position)
               ? 0
               : std::max(std::abs(from - to), 1.0);
  if (from == to || (std::isnan(from) && std::isnan(to)))
    return 0;
  return std::isnan(from - to) ? INFINITY : std::abs(from - to);
}

void Spread::addRefilled(const Array &other) {
  isUndefined.resize(expected.size());
  for (size_t position = 0; position < expected.size(); ++position)
    if (distanceBetween(expected, other, position) > 0)
      isUndefined[position] = true;
}

void Spread::addPerturbed(const Array &other) {
  widest.resize(expected.size());
  double squares = 0;
  for (size_t position = 0; position < expected.size(); ++position) {
    double move = distanceBetween(expected, other, position);
    widest[position] = std::max(widest[position], move);
    if (std::isfinite(move)) {
      squares += move * move;
      largest = std::max(largest, move);
    }
  }
  typical = std::max(
      typical, std::sqrt(squares / static_cast<double>(
                                       std::max<size_t>(expected.size(), 1))));
}

void Spread::addBiased(const Array &other) {
  biased.resize(expected.size());
  for (size_t position = 0; position < expected.size(); ++position)
    biased[position] = distanceBetween(expected, other, position);
}

// An element on the brink of a threshold may not have moved in any run, but can
// then move as far as its neighbours.
double Spread::scaleAt(size_t position) const {
  if (widest.empty())
    return 0;
  return std::max(widest[position],
                  expected.scalar.semantics ? typical : largest);
}

Spread::Distance Spread::distanceAt(size_t position, double error) const {
  bool isTolerated =
      expected.scalar.semantics && std::isfinite(error) &&
      error <=
          tolerance.atol + tolerance.rtol * std::abs(expected.number(position));
  double scale = scaleAt(position);
  if (isTolerated || error <= nearSpreads * scale)
    return Distance::Near;
  bool isFar = error > farSpreads * scale && error > 2 * largest;
  // Biased errors outgrow random ones by about sqrt(terms) / 8. A deep model
  // compounds the bias of its layers far beyond that, which no real run does.
  constexpr double mostBiasedSpreads = 64;
  bool mayBeBias = !biased.empty() && error <= biased[position] / 2 &&
                   error <= mostBiasedSpreads * scale;
  if (isFar)
    return mayBeBias ? Distance::Between : Distance::Far;
  return mayBeBias ? Distance::Near : Distance::Between;
}

Spread::Comparison Spread::compare(const Array &actual) const {
  constexpr double tellingError = 1.0 / 8;
  Comparison worst;
  for (size_t position = 0; position < expected.size(); ++position) {
    if (!isUndefined.empty() && isUndefined[position])
      continue;
    double wanted = expected.number(position),
           error = distanceBetween(expected, actual, position);
    bool isOtherZero = wanted == 0 && error == 0 &&
                       expected.bits(position) != actual.bits(position);
    if (isOtherZero && tolerance.mode == FloatOptions::Mode::Exact)
      error = std::numeric_limits<double>::denorm_min();
    bool isBlurred = scaleAt(position) > tellingError * std::abs(wanted) &&
                     expected.scalar.semantics;
    worst.isTelling |= std::isfinite(wanted) && !isBlurred &&
                       error <= tellingError * std::abs(wanted);
    Distance distance =
        error == 0 ? Distance::Near : distanceAt(position, error);
    if (distance > worst.distance)
      worst = {distance, 0, position, 0, worst.isTelling};
    if (distance == worst.distance && error > 0) {
      ++worst.count;
      worst.largestError = std::max(worst.largestError, error);
    }
  }
  return worst;
}

} // namespace assay
