// What a subject did to a case, apart from whether that was right.

#ifndef ASSAY_EXECUTE_FEEDBACK_H
#define ASSAY_EXECUTE_FEEDBACK_H

#include "assay/Execute/Environment.h"

#include <set>

namespace assay {

/// Which tries of rewrite patterns are let through.
struct PatternFilter {
  std::vector<std::string> skipped = {};
  /// All tries after this many are skipped.
  uint64_t limit = UINT64_MAX;
};

struct PatternUse {
  /// As `mlir-opt --log-actions-to` prints it.
  std::string name;
  uint64_t tried = 0, fired = 0;
  /// The op on which it was first tried.
  std::string root = {};
  /// Whether it is tried on any op, or on a structured one. Such a pattern has
  /// the rules of many ops in it, each of which may have a fault of its own.
  bool isBroad = false;
};

/// The difference between two modules, as labels: `-op` and `+op` for ops that
/// became fewer and more, and `~op what` for other changes.
using Rewrite = std::set<std::string>;

/// Signals are hashes that are the same in every process.
using Signals = std::vector<uint64_t>;

struct Feedback {
  /// Whether the subject did more than folding and removing dead code would.
  bool fired = false;
  std::vector<PatternUse> patterns = {};
  /// The pattern of the first try past the filter's limit.
  std::string firstCutOff = {};
  Rewrite rewrite = {};
  /// Of that, the ops that became fewer, but for structured ones and their
  /// ends.
  Rewrite dropped = {};
  /// The ops on which it fired.
  std::set<std::string> actedOn = {};
  /// What happened: a pattern fired, a kind of op came or went, or some code of
  /// a plugin ran.
  Signals events = {};
  /// On what: the types, attributes and producers of the ops concerned. Only a
  /// small module has any.
  Signals corners = {};
  /// The corners of all ops of the case, if the request wants them.
  Signals traits = {};
  /// The module of the case, if it is worth mutating.
  std::string text = {};
  /// What the subject made, if that was wanted and is invalid.
  std::string invalidIR = {};
};

/// What a worker answers to a request.
struct Answer : Result {
  /// Empty unless it was asked for, and the worker lived to give it.
  Feedback feedback = {};
};

} // namespace assay

#endif // ASSAY_EXECUTE_FEEDBACK_H
