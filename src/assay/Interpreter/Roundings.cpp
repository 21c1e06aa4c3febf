#include "assay/Interpreter/Roundings.h"

#include <cmath>

using namespace mlir;

namespace assay {

double unitInLastPlace(double value, ScalarType type) {
  if (!std::isfinite(value))
    return 0;
  int least = APFloat::semanticsMinExponent(*type.semantics);
  int digits = APFloat::semanticsPrecision(*type.semantics);
  int exponent = value == 0 ? least : std::max(std::ilogb(value), least);
  return std::ldexp(1, exponent - digits + 1);
}

bool isSmallInteger(double value, ScalarType type) {
  // The spare digit is for the larger partial sums of another order.
  int digits = APFloat::semanticsPrecision(*type.semantics) - 1;
  return value == std::trunc(value) && std::abs(value) <= std::ldexp(1, digits);
}

/// SplitMix64: fast, and the same on every host.
uint64_t Roundings::draw() {
  uint64_t bits = *state += 0x9E3779B97F4A7C15;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
  return bits ^ (bits >> 31);
}

// With an error of one unit, this and the rounding after it have no bias. So a
// sum that stalls, because each term is under half a unit, does not stall here.
double Roundings::move(double value, double error) {
  if (!state || error == 0)
    return value;
  uint64_t bits = draw();
  double share = 0.5 + std::ldexp(static_cast<double>(bits >> 11), -54);
  return value + (bits & 1 ? share : -share) * error;
}

double Roundings::errorOfSum(double lhs, double rhs, uint8_t taint,
                             ScalarType type) {
  double largest =
      std::max({std::abs(lhs), std::abs(rhs), std::abs(lhs + rhs)});
  bool lhsIsSmall = isSmallInteger(lhs, type);
  bool rhsIsSmall = isSmallInteger(rhs, type);
  if (lhsIsSmall && rhsIsSmall && isSmallInteger(largest, type)) {
    largestExactTerm = std::max(largestExactTerm, largest);
    return 0;
  }
  // In (1 - 1) + 1e-9, it is the 1 that decides how much may be lost.
  bool mayFollowExactSum = (taint & Inexact) && (lhsIsSmall || rhsIsSmall);
  if (mayFollowExactSum && largestExactTerm > largest)
    return unitInLastPlace(largestExactTerm, type);
  return lhs == 0 || rhs == 0 ? 0 : unitInLastPlace(largest, type);
}

} // namespace assay
