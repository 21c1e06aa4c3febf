// What one run shows, and what it is given.

#ifndef ASSAY_CHECK_OBSERVATION_H
#define ASSAY_CHECK_OBSERVATION_H

#include "assay/Check/CallingContext.h"
#include "assay/Check/ExternalCalls.h"
#include "assay/Check/Globals.h"

namespace assay {

/// Everything about a run that its caller can tell.
struct Observation {
  struct Item {
    /// `result 0`, `argument 1`, `@global`.
    std::string label;
    /// Null if the run does not have this.
    mlir::Type type;
    Datum value;
    /// Of an argument: what it held before.
    std::optional<Datum> input = {};
    bool isGlobal = false;
  };

  std::optional<Fault> fault;
  /// The results, then argument buffers, then public globals.
  std::vector<Item> items;
  Trace trace;
  /// Of the heap buffers that nothing reaches: where the first was allocated.
  std::optional<std::string> leak;
  uint64_t steps = 0;
  Questions questions;
  /// The taints of the values that decided a branch or an address.
  uint8_t steeringTaints = 0;
  /// Whether it may depend on where its buffers are.
  bool sawAddress = false;
  bool madeBadTensor = false;
  /// Whether another calling context could have made a difference.
  bool usedVariable = false, gaveBufferAway = false;
};

/// Why a run of the original that ended in `fault` is no use.
Reason reasonOf(const Fault &fault);

/// How a function is to be run, on either side.
struct RunSetup {
  /// The leaves of the original's arguments.
  llvm::ArrayRef<Datum> inputs;
  uint64_t fuel = 0;
  /// The original's own run, unless this is that. Out-parameters get their
  /// sizes from it, and external functions their answers.
  const Observation *reference = nullptr;
  CallingContext context = CallingContext::Plain;
  /// For each input, the earlier one whose memory it shares. Empty for none.
  llvm::ArrayRef<std::optional<size_t>> aliases = {};
  /// Of buffer arguments, as in `Placement`.
  uint64_t alignment = 0;
  /// Those that are read afterwards.
  llvm::ArrayRef<PublicGlobal> globals = {};
  bool ordersCalls = true;
  /// If set, the seed by which the roundings that are open are perturbed.
  std::optional<uint64_t> perturbation = {};
  bool opensAllRoundings = false;
};

} // namespace assay

#endif // ASSAY_CHECK_OBSERVATION_H
