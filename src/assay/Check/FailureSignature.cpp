#include "assay/Check/FailureSignature.h"

#include "assay/Check/UnstatedReasons.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

/// Stored in findings, so never to be changed.
static constexpr std::pair<Reason::Code, StringLiteral> storedReasonNames[] = {
    {Reason::Crashed, "crashed"},
    {Reason::TimedOut, "timed-out"},
    {Reason::FailsToVerify, "fails-to-verify"},
    {Reason::BreaksInvariant, "breaks-invariant"},
    {Reason::Differs, "differs"},
    {Reason::IsUndefined, "undefined"},
    {Reason::DoesNotEnd, "does-not-end"},
    {Reason::Leaks, "leaks"}};

FailureSignature::FailureSignature(const Outcome &outcome)
    : pass(outcome.pass) {
  Reason why =
      outcome.why.code == Reason::Unstated ? inferReason(outcome) : outcome.why;
  kind = why.code == Reason::DoesNotEnd ? Kind::Hang : outcome.kind;
  reason = printReason(why);
}

bool differsInSignOfZero(const Outcome &outcome) {
  llvm::SmallVector<llvm::StringRef> expected, actual;
  llvm::SplitString(outcome.expected, expected, " ,[]()\n");
  llvm::SplitString(outcome.actual, actual, " ,[]()\n");
  auto isZero = [](llvm::StringRef word) {
    double value = 1;
    return llvm::to_float(word, value) && value == 0;
  };
  for (auto [one, other] : llvm::zip(expected, actual))
    if (one != other)
      return isZero(one) && isZero(other);
  return false;
}

bool givesPoison(const Outcome &outcome) {
  auto poisonIn = [](StringRef values) { return values.count("poison"); };
  return outcome.kind == Kind::WrongResult &&
         poisonIn(outcome.actual) > poisonIn(outcome.expected);
}

std::string gistOfMessage(StringRef message) {
  auto isInPlainWord = [](char c) {
    return isAlpha(c) || StringRef("-_,").contains(c);
  };
  SmallVector<StringRef> words;
  for (StringRef word : split(message, ' '))
    if (!word.empty() && all_of(word, isInPlainWord))
      words.push_back(word);
  constexpr size_t enough = 48;
  return StringRef(join(words, " ")).take_front(enough).rtrim().str();
}

std::string printReason(const Reason &reason) {
  for (auto [code, name] : storedReasonNames)
    if (code == reason.code)
      return reason.subject.empty() ? name.str()
                                    : (name + " " + reason.subject).str();
  return "";
}

std::optional<Reason> parseReason(StringRef text) {
  auto [word, subject] = text.trim().split(' ');
  for (auto [code, name] : storedReasonNames)
    if (name == word)
      return Reason{code, subject.str()};
  return std::nullopt;
}

} // namespace assay
