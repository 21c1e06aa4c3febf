#include "assay/Check/UnstatedReasons.h"

#include "assay/Check/FailureSignature.h"

using namespace llvm;

namespace assay {

/// How a stored message starts, and the hazard that it meant.
static constexpr std::pair<StringLiteral, StringLiteral> hazardsByWording[] = {
    {"out of bounds", "out-of-bounds"},
    {"access through a null", "wild-pointer"},
    {"use after free", "use-after-free"},
    {"use after return", "use-after-return"},
    {"invalid free", "invalid-free"},
    {"double free", "double-free"},
    {"store to a constant", "store-to-constant"},
    {"copy between ranges", "overlapping-copy"},
    {"copy ", "size-mismatch"},
    {"operands disagree", "size-mismatch"},
    {"negative size", "negative-size"},
    {"poison used as", "poison-use"},
    {"use of a poison", "poison-use"},
    {"division by zero", "division-by-zero"},
    {"signed division overflows", "division-overflow"},
    {"loop step", "bad-step"},
    {"basis is not", "bad-step"},
    {"affine divisor", "bad-step"},
    {"DMA count", "bad-step"},
    {"call of", "bad-call"},
    {"reached an unreachable", "unreachable"}};

static std::string inferHazard(StringRef message) {
  for (auto [start, hazard] : hazardsByWording)
    if (message.starts_with(start))
      return hazard.str();
  return "";
}

Reason inferReason(const Outcome &finding) {
  StringRef message = finding.reason;
  bool namesFunction = message.starts_with("@");
  if (namesFunction)
    message = message.split(": ").second;
  StringRef headline = message.split(':').first;
  switch (finding.kind) {
  case Kind::None:
    return {};
  case Kind::Crash:
    return {Reason::Crashed, gistOfMessage(message.split(": ").second)};
  case Kind::Hang:
    return {namesFunction ? Reason::DoesNotEnd : Reason::TimedOut};
  case Kind::InvalidIR:
    return {Reason::FailsToVerify, gistOfMessage(headline)};
  case Kind::Invariant:
    return {Reason::BreaksInvariant, headline.str()};
  case Kind::WrongResult:
    return {finding.actual.starts_with("recursion") ? Reason::DoesNotEnd
                                                    : Reason::Differs};
  case Kind::UndefinedBehavior:
    return {Reason::IsUndefined, inferHazard(message)};
  case Kind::Leak:
    return {Reason::Leaks};
  }
  llvm_unreachable("every kind is handled");
}

} // namespace assay
