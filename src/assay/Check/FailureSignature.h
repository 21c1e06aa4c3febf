#ifndef ASSAY_CHECK_FAILURESIGNATURE_H
#define ASSAY_CHECK_FAILURESIGNATURE_H

#include "assay/Check/Outcome.h"

namespace assay {

/// What all failures of one fault have in common, whatever the program. A
/// reduction keeps it, and only failures of one signature are grouped.
struct FailureSignature {
  explicit FailureSignature(const Outcome &outcome);
  auto operator<=>(const FailureSignature &) const = default;

  std::string pass;
  /// Endless recursion is a hang: whether the fuel or the stack runs out first
  /// is an accident of the program's size.
  Kind kind;
  /// The reason, as `printReason` gives it.
  std::string reason;
};

/// Whether a wrong result is poison, and not just another value.
bool givesPoison(const Outcome &outcome);
/// Whether its values first differ in the sign of a zero.
bool differsInSignOfZero(const Outcome &outcome);

/// A message of MLIR's, or of a crash, without what differs between cases of
/// one cause: numbers, names and types.
std::string gistOfMessage(llvm::StringRef message);

/// The reason of a finding as files store it, such as `undefined double-free`.
std::string printReason(const Reason &reason);
std::optional<Reason> parseReason(llvm::StringRef text);

} // namespace assay

#endif // ASSAY_CHECK_FAILURESIGNATURE_H
