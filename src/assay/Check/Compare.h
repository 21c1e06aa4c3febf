#ifndef ASSAY_CHECK_COMPARE_H
#define ASSAY_CHECK_COMPARE_H

#include "assay/Check/Observation.h"

namespace assay {

struct Difference {
  /// What differs: `result 0`, `the output`.
  std::string what;
  std::string expected, actual;
  /// Whether inexact floats could be the cause.
  bool isDoubtful = false;
};

/// Where `actual` fails to refine `expected`. A sure difference is preferred
/// to a doubtful one.
std::optional<Difference> compare(const Observation &expected,
                                  const Observation &actual);

} // namespace assay

#endif // ASSAY_CHECK_COMPARE_H
