#ifndef ASSAY_CHECK_TRIAL_H
#define ASSAY_CHECK_TRIAL_H

#include "assay/Check/ModulePair.h"

namespace assay {

/// What came of running both sides on one input.
struct Trial {
  enum Result {
    /// They agree, on numbers.
    Agreed,
    /// They agree, and show nothing at all.
    Silent,
    /// The input is no use: the original is undefined or runs out, or it gives
    /// only poison or NaN. Another may do better.
    Useless,
    /// They could not be told to agree. No other input makes up for that.
    Unsettled,
    Wrong,
  };

  Result result;
  /// Says why, for the last three.
  Outcome outcome = {};
  /// Of the original's run.
  uint64_t steps = 0;
  std::optional<Fault::Kind> fault = {};
  bool usedVariable = false, gaveBufferAway = false;
};

/// Runs `entry` in both modules, and as often again as it takes to tell
/// rounding from a fault.
Trial runTrial(ModulePair &pair, const Entry &entry, RunSetup setup);

/// What it means that the transformed side has ended in `fault`.
Outcome describeFault(const Fault &fault, const Observation &expected);

} // namespace assay

#endif // ASSAY_CHECK_TRIAL_H
