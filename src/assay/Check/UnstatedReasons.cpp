#include "assay/Check/UnstatedReasons.h"

#include "assay/Check/FailureSignature.h"
#include "assay/Interpreter/Hazard.h"

using namespace llvm;

namespace assay {

/// How a stored message starts, and the hazard that it meant.
static constexpr std::pair<StringLiteral, Hazard> hazardsByWording[] = {
    {"out of bounds", Hazard::OutOfBounds},
    {"access through a null", Hazard::WildPointer},
    {"use after free", Hazard::UseAfterFree},
    {"use after return", Hazard::UseAfterReturn},
    {"invalid free", Hazard::InvalidFree},
    {"double free", Hazard::DoubleFree},
    {"store to a constant", Hazard::StoreToConstant},
    {"copy between ranges", Hazard::OverlappingCopy},
    {"copy ", Hazard::SizeMismatch},
    {"operands disagree", Hazard::SizeMismatch},
    {"negative size", Hazard::NegativeSize},
    {"poison used as", Hazard::PoisonUse},
    {"use of a poison", Hazard::PoisonUse},
    {"division by zero", Hazard::DivisionByZero},
    {"signed division overflows", Hazard::DivisionOverflow},
    {"loop step", Hazard::BadStep},
    {"basis is not", Hazard::BadStep},
    {"affine divisor", Hazard::BadStep},
    {"DMA count", Hazard::BadStep},
    {"call of", Hazard::BadCall},
    {"reached an unreachable", Hazard::Unreachable}};

static std::string inferHazard(StringRef message) {
  for (auto [start, hazard] : hazardsByWording)
    if (message.starts_with(start))
      return nameOf(hazard).str();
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
