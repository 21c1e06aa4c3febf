#include "assay/Campaign/Cause.h"

#include "assay/Execute/PatternWatcher.h"
#include "assay/Execute/Rewrite.h"
#include "assay/Execute/Script.h"
#include "assay/Interpreter/Hazard.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

std::string shortNameOf(StringRef pattern) {
  std::string name = pattern.str();
  for (StringRef noise : {"(anonymous namespace)::", "{anonymous}::", "mlir::"})
    name = join(to_vector(split(name, noise)), "");
  return name;
}

std::string stackOf(const Outcome &outcome) {
  return outcome.kind == Kind::Crash ? StringRef(outcome.details).trim().str()
                                     : "";
}

/// One fault may be reached in many ways, so outer frames do not count.
static StringRef innerFramesOf(StringRef stack) {
  constexpr unsigned frames = 3;
  StringRef outer = stack;
  for (unsigned frame = 0; frame < frames; ++frame)
    outer = outer.split('\n').second;
  return stack.drop_back(outer.size()).rtrim();
}

bool isSameStack(StringRef one, StringRef other) {
  StringRef top = one.split('\n').first;
  return !one.empty() && innerFramesOf(one) == innerFramesOf(other) &&
         !top.contains("::detail::") && !top.contains("PassManager") &&
         !top.contains("PatternApplicator") && !top.contains("executeAction");
}

static constexpr StringLiteral signOfZero = "sign of zero";

/// Whether the pass has only replaced ops, and the verifier complains of one
/// that it did not make. Which user it is that a new value does not fit, and
/// why not, is an accident.
static bool upsetsBystander(const Outcome &outcome, const OpSet &rewrite) {
  auto [op, complaint] = StringRef(outcome.reason).ltrim('\'').split("' op ");
  auto has = [&](char sign) {
    return any_of(rewrite, [&](StringRef label) { return label[0] == sign; });
  };
  return outcome.kind == Kind::InvalidIR && !complaint.empty() && has('+') &&
         has('-') && !has('~') && !rewrite.contains(("+" + op).str());
}

Cause::Cause(const Outcome &outcome, Variant variant)
    : signature(outcome), variant(std::move(variant)) {
  if (!this->variant.isPoison)
    this->variant.isPoison = givesPoison(outcome) ||
                             outcome.why.subject == nameOf(Hazard::PoisonUse);
  if (this->variant.earlierKind != Kind::None) {
    signature.kind = this->variant.earlierKind;
    signature.reason = this->variant.earlierReason;
  } else if (upsetsBystander(outcome, this->variant.ops)) {
    signature.reason =
        printReason({Reason::FailsToVerify, "op that was left alone"});
  }
  // The hazard that a wrong value leads to is an accident of the program, and
  // so is the calling context that a difference needs.
  if (signature.kind == Kind::UndefinedBehavior)
    signature.reason.clear();
  if (signature.kind == Kind::WrongResult)
    signature.reason = differsInSignOfZero(outcome) ? signOfZero.str() : "";
}

Kind symptomOf(Kind kind) {
  return kind == Kind::UndefinedBehavior || kind == Kind::Hang
             ? Kind::WrongResult
             : kind;
}

bool Cause::hasSameSymptom(const Cause &other) const {
  return symptomOf(signature.kind) == symptomOf(other.signature.kind) &&
         (signature.reason == signOfZero) ==
             (other.signature.reason == signOfZero);
}

/// An empty rewrite says nothing of any other, and a rewrite that is wrong only
/// beside an obstacle is not that which is wrong anyway.
static bool isPartOf(const OpSet &part, const OpSet &whole) {
  auto isFurtherObstacle = [&](const std::string &label) {
    return isObstacle(label) && !part.contains(label);
  };
  if (part.empty())
    return whole.empty();
  return std::ranges::includes(whole, part) &&
         none_of(whole, isFurtherObstacle);
}

/// Whether the verifier's complaint is of a use or a branch, and of no op.
/// Which ops the pass has touched is then an accident.
static bool breaksStructure(const FailureSignature &signature) {
  std::optional<Reason> why = parseReason(signature.reason);
  return why && why->code == Reason::FailsToVerify && !why->subject.empty() &&
         !StringRef(why->subject).starts_with("op ") &&
         !StringRef(why->subject).contains("dominate");
}

/// Whether the pass has left a use of a value that is null or gone. What then
/// trips over it, and how, is an accident.
static bool leavesDanglingUse(const Cause &cause) {
  StringRef stack = cause.variant.stack;
  return cause.variant.ops.contains(danglingUse.str()) ||
         StringRef(cause.signature.reason).contains("null operand") ||
         stack.contains("::verify") ||
         stack.split('\n').first.contains("OperandStorage");
}

/// Whether a branch no longer fits its block, in number or in type.
static bool breaksBranch(const Cause &cause) {
  return breaksStructure(cause.signature) &&
         StringRef(cause.signature.reason).contains("successor");
}

/// Whether a `later` rewrite goes wrong beside an obstacle, beside none that
/// the `first` does not, and makes a change that the first makes.
static bool overlooksAlike(const OpSet &first, const OpSet &later) {
  bool hasObstacle = false, sharesChange = false;
  for (const std::string &label : later) {
    if (isObstacle(label) && !first.contains(label))
      return false;
    if (label != carriedValues)
      (isObstacle(label) ? hasObstacle : sharesChange) |= first.contains(label);
  }
  return hasObstacle && sharesChange;
}

/// Carried values are often only how a wrong result gets out.
static bool isSameButForCarrying(OpSet one, OpSet other) {
  one.erase(carriedValues.str());
  other.erase(carriedValues.str());
  return one == other;
}

bool Cause::needsMask() const { return variant.ops.contains(underMask.str()); }

bool Cause::explains(const Cause &other) const {
  const Variant &theirs = other.variant;
  // A pass that damages memory fails in any way at all, and seldom twice alike.
  bool damagesMemory = !signature.pass.empty() &&
                       (variant.isFlaky || signature.kind == Kind::Crash);
  if (theirs.isFlaky && damagesMemory && signature.pass == other.signature.pass)
    return true;
  bool mayBeNamesake =
      isUnnamed(variant.pattern) && signature.pass != other.signature.pass;
  if (variant.pattern != theirs.pattern || mayBeNamesake)
    return false;
  if (blamesPattern())
    return hasSameSymptom(other) && variant.isPoison == theirs.isPoison &&
           (!variant.isBroad || !theirs.isBroad ||
            isPartOf(variant.ops, theirs.ops));
  bool failsAlike = variant.pattern.empty() ? signature == other.signature
                                            : hasSameSymptom(other);
  return failsAlike && (isSameStack(variant.stack, theirs.stack) ||
                        isPartOf(variant.ops, theirs.ops));
}

bool Cause::probablyExplains(const Cause &other) const {
  if (explains(other))
    return true;
  if (!variant.pattern.empty() || signature.pass != other.signature.pass)
    return false;
  // It may well be a pattern that trips over the use.
  if (leavesDanglingUse(*this) && leavesDanglingUse(other))
    return true;
  if (!other.variant.pattern.empty() || !hasSameSymptom(other))
    return false;
  // A step is one label, so any two of its faults have a change in common.
  if (signature.pass == scriptPass && signature != other.signature)
    return false;
  return (signature == other.signature &&
          (breaksStructure(signature) ||
           isSameButForCarrying(variant.ops, other.variant.ops))) ||
         (breaksBranch(*this) && breaksBranch(other)) ||
         (variant.needsAliasing && other.variant.needsAliasing) ||
         signature.kind == Kind::Leak ||
         overlooksAlike(variant.ops, other.variant.ops);
}

bool Cause::sharesFindingWith(const Cause &other) const {
  return probablyExplains(other) && needsMask() == other.needsMask();
}

std::string Cause::key() const {
  std::string rewrite = join(variant.ops, ", ");
  if (variant.pattern.empty())
    return join_items(": ", signature.pass, nameOf(signature.kind),
                      signature.reason, rewrite);
  StringRef symptom = blamesPattern() && variant.isPoison == true
                          ? "poison"
                          : nameOf(symptomOf(signature.kind));
  if (signature.reason == signOfZero)
    symptom = signOfZero;
  if (blamesPattern() && !variant.isBroad)
    rewrite = needsMask() ? underMask : "";
  return join_items(": ", variant.pattern, symptom, rewrite);
}

} // namespace assay
