#ifndef ASSAY_CHECK_FLOATMODES_H
#define ASSAY_CHECK_FLOATMODES_H

#include "assay/Check/Check.h"

namespace assay {

/// As flags and files have it: `auto`, `exact` or `rounding`.
llvm::StringRef nameOf(FloatOptions::Mode mode);
std::optional<FloatOptions::Mode> floatModeNamed(llvm::StringRef name);

/// Whether `tolerance` can be an `rtol` or an `atol`.
bool isTolerance(double tolerance);

} // namespace assay

#endif // ASSAY_CHECK_FLOATMODES_H
