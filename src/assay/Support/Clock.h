#ifndef ASSAY_SUPPORT_CLOCK_H
#define ASSAY_SUPPORT_CLOCK_H

#include <chrono>

namespace assay {

/// Seconds on a clock that never goes back, the same in every process.
inline double steadySeconds() {
  auto now = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration<double>(now).count();
}

} // namespace assay

#endif // ASSAY_SUPPORT_CLOCK_H
