#ifndef ASSAY_CHECK_OUTCOME_H
#define ASSAY_CHECK_OUTCOME_H

#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace assay {

enum class Verdict {
  /// Verified, the invariants hold, and all that changed was compared.
  Pass,
  Finding,
  /// The pipeline failed with a diagnostic.
  Declined,
  /// Something could not be compared. Never a pass.
  Inconclusive,
  /// The input is not a valid module.
  Unreadable,
};

enum class Kind {
  None,
  Crash,
  Hang,
  InvalidIR,
  Invariant,
  WrongResult,
  UndefinedBehavior,
  Leak,
};

/// What a pass rests on.
enum class Evidence {
  /// The interpreter agreed on drawn or given inputs.
  Sampled,
  /// Compiled code agreed, which trusts the lowering and sees no undefined
  /// behaviour.
  Native,
  /// It holds for all values, at some shapes and on some paths.
  Bounded,
  Proved,
};

/// As in files and JSON: `inconclusive`, `wrong-result`.
llvm::StringRef nameOf(Verdict verdict);
llvm::StringRef nameOf(Kind kind);
llvm::StringRef nameOf(Evidence evidence);
std::optional<Kind> kindNamed(llvm::StringRef name);

/// Why an outcome is what it is. Decisions read this, and never the wording.
struct Reason {
  enum Code {
    /// Of a pass, and of an outcome that a user or an old file gave in words.
    Unstated,

    // Findings.
    /// The subject is the gist of the crash's own message.
    Crashed,
    TimedOut,
    /// The subject is the gist of the verifier's message.
    FailsToVerify,
    /// The subject is the invariant's name.
    BreaksInvariant,
    /// The subject is the calling context that it needs, if any.
    Differs,
    /// The subject is the hazard, or else the op.
    IsUndefined,
    /// The transformed program runs out of fuel or of stack.
    DoesNotEnd,
    Leaks,

    // The original gave nothing to compare with.
    OriginalUndefined,
    OutOfFuel,
    OutOfStack,
    OutOfMemory,
    /// The subject is the op, type or attribute.
    Unsupported,

    // Any other cause of `inconclusive`.
    NoEntryPoint,
    /// A function's new signature cannot be told to stand for its old one.
    NoBridge,
    /// A difference that the original may have left open.
    Doubtful,
    /// Every run gave only poison, NaN or nothing.
    NoEvidence,
    /// A large mutant, whose turn to be run it was not.
    Rationed,
    BadPipeline,
    UnreadableOutput,
    CheckerCrashed,
  };

  Code code = Unstated;
  std::string subject = {};

  bool operator==(const Reason &) const = default;
};

/// What checking one entry point came to.
struct FunctionOutcome {
  /// `f`, or `inner::f` in a nested module.
  std::string name;
  Verdict verdict = Verdict::Inconclusive;
  std::string reason = {};
  Evidence evidence = Evidence::Sampled;
  /// Its bounds, or why it is no stronger.
  std::string evidenceNote = {};
};

/// What checking one module came to.
struct Outcome {
  Verdict verdict = Verdict::Inconclusive;
  Kind kind = Kind::None;
  /// One line, for people.
  std::string reason;
  /// Any further lines: locations, a stack, the end of a crash's output.
  std::string details;
  /// The pass that was running, or that left invalid IR.
  std::string pass;
  /// Of a run that went wrong: the function, its inputs as an MLIR array, and
  /// what the original and the transformed module gave.
  std::string entry, inputs, expected, actual;
  bool changed = false;
  /// Whether more changed than where the constants are.
  bool fired = false;
  bool compared = false;
  Reason why;
  /// In the order of the original; empty if it did not come to running them.
  std::vector<FunctionOutcome> functions;
  /// Of a pass: that of the function with the weakest.
  Evidence evidence = Evidence::Sampled;
  std::string evidenceNote = {};

  static Outcome finding(Kind kind, std::string reason) {
    return {Verdict::Finding, kind, std::move(reason)};
  }
  static Outcome inconclusive(std::string reason) {
    return {Verdict::Inconclusive, Kind::None, std::move(reason)};
  }
  static Outcome finding(Kind kind, Reason why, std::string reason) {
    return {.verdict = Verdict::Finding,
            .kind = kind,
            .reason = std::move(reason),
            .why = std::move(why)};
  }
  static Outcome inconclusive(Reason why, std::string reason) {
    return {.reason = std::move(reason), .why = std::move(why)};
  }
  bool isFinding() const { return verdict == Verdict::Finding; }
  /// Whether nothing was compared because the original is undefined or endless.
  bool isOriginalAtFault() const;

  /// The reason and whatever else is known, for people.
  std::string describe() const;
};

} // namespace assay

#endif // ASSAY_CHECK_OUTCOME_H
