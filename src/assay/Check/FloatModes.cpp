#include "assay/Check/FloatModes.h"

#include <cmath>

using namespace llvm;

namespace assay {

static constexpr StringRef floatModeNames[] = {"auto", "exact", "rounding"};

StringRef nameOf(FloatOptions::Mode mode) {
  return floatModeNames[static_cast<unsigned>(mode)];
}

std::optional<FloatOptions::Mode> floatModeNamed(StringRef name) {
  const StringRef *found = find(floatModeNames, name);
  if (found == std::end(floatModeNames))
    return std::nullopt;
  return static_cast<FloatOptions::Mode>(found - floatModeNames);
}

bool isTolerance(double tolerance) {
  return std::isfinite(tolerance) && tolerance >= 0;
}

} // namespace assay
