#ifndef ASSAY_CAMPAIGN_CAUSE_H
#define ASSAY_CAMPAIGN_CAUSE_H

#include "assay/Campaign/Finding.h"
#include "assay/Check/FailureSignature.h"

namespace assay {

/// In place of a pattern: the folders are at fault, under whichever pass.
inline constexpr llvm::StringLiteral foldingPattern = "folding";

/// Why a reduced failure happens: the pattern to blame or, where there is none,
/// the pass, the kind and the rewrite.
struct Cause {
  Cause(const Outcome &outcome, Variant variant);

  /// Whether `other` is a case of this. When in doubt, it is not.
  bool explains(const Cause &other) const;
  /// The same; or both break the structure of the IR alike, leak, or overlook
  /// the same thing. That takes fewer findings for one fault, where many are
  /// seen.
  bool probablyExplains(const Cause &other) const;
  /// The same, of two reduced cases, in which a mask is no accident.
  bool sharesFindingWith(const Cause &other) const;
  /// Whether both fail in a way that one faulty pattern could explain.
  bool hasSameSymptom(const Cause &other) const;
  bool blamesPattern() const {
    return !variant.pattern.empty() && variant.pattern != foldingPattern;
  }
  bool needsMask() const;
  /// As summaries store it.
  std::string key() const;

  FailureSignature signature;
  Variant variant;
};

/// `kind`, with undefined behaviour and hangs as wrong results: a wrong value
/// may go on to be an index or a bound.
Kind symptomOf(Kind kind);

/// Starts a label that says what a pass has overlooked, such as `beside a
/// call`.
inline constexpr llvm::StringLiteral obstaclePrefix = "beside ";
inline bool isObstacle(llvm::StringRef label) {
  return label.starts_with(obstaclePrefix);
}

/// The label of a failure in which a loop carries values. A pass that gets
/// those wrong may get the order of accesses wrong too, with the same rewrite.
inline constexpr llvm::StringLiteral carriedValues = "with carried values";

/// The label of a failure that has an op under a mask. A pattern that forgets
/// the mask may have another fault without one.
inline constexpr llvm::StringLiteral underMask = "beside a mask";

/// A pattern's name without the namespaces that tell people nothing.
std::string shortNameOf(llvm::StringRef pattern);

/// The innermost frames of a crash. Empty for any other outcome.
std::string stackOf(const Outcome &outcome);

/// Whether two stacks start alike, and name more than what runs any pass.
bool isSameStack(llvm::StringRef one, llvm::StringRef other);

} // namespace assay

#endif // ASSAY_CAMPAIGN_CAUSE_H
