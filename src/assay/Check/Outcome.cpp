#include "assay/Check/Outcome.h"

#include "assay/Support/Source.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

static constexpr StringRef kindNames[] = {"",
                                          "crash",
                                          "hang",
                                          "invalid-ir",
                                          "invariant",
                                          "wrong-result",
                                          "undefined-behavior",
                                          "leak"};

StringRef nameOf(Verdict verdict) {
  static constexpr StringRef names[] = {"pass", "finding", "declined",
                                        "inconclusive", "unreadable"};
  return names[static_cast<unsigned>(verdict)];
}

StringRef nameOf(Kind kind) { return kindNames[static_cast<unsigned>(kind)]; }

StringRef nameOf(Evidence evidence) {
  static constexpr StringRef names[] = {"sampled", "native", "bounded",
                                        "proved"};
  return names[static_cast<size_t>(evidence)];
}

std::optional<Kind> kindNamed(StringRef name) {
  const StringRef *found = find(kindNames, name);
  if (name.empty() || found == std::end(kindNames))
    return std::nullopt;
  return static_cast<Kind>(found - kindNames);
}

bool Outcome::isOriginalAtFault() const {
  return is_contained(
      {Reason::OriginalUndefined, Reason::OutOfFuel, Reason::OutOfStack},
      why.code);
}

std::string Outcome::describe() const {
  std::string text = nameOf(verdict).str();
  if (isFinding())
    text = nameOf(kind).str();
  if (!reason.empty())
    text += ": " + reason;
  for (auto [label, value] : {std::pair("pass:     ", &pass),
                              {"inputs:   ", &inputs},
                              {"expected: ", &expected},
                              {"actual:   ", &actual}})
    if (!value->empty() && *value != "[]")
      text += std::string("\n  ") + label + abbreviate(*value, 300);
  for (StringRef line : split(details, '\n'))
    if (!line.trim().empty())
      text += "\n  " + abbreviate(line.trim(), 300);
  return text;
}

} // namespace assay
