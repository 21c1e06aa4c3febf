// The results of a replay, as CI services read them.

#include "assay/Campaign/Replay.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {

static std::string escaped(StringRef bytes) {
  std::string text = asUTF8(bytes), xml;
  // XML has no way to write most control characters.
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
  for (StringRef noCharacter : {"\uFFFE", "\uFFFF"})
    text = join(to_vector(split(text, noCharacter)), "\uFFFD");
  raw_string_ostream stream(xml);
  printHTMLEscaped(text, stream);
  return xml;
}

std::string toJUnit(ArrayRef<Replayed> results) {
  std::string cases;
  size_t failures = 0, errors = 0;
  for (const Replayed &result : results) {
    cases += formatv(R"(    <testcase classname="assay.replay" name="{0}">)",
                     escaped(result.file));
    bool isFailure = result.status == Replayed::NotAsExpected;
    if (result.status != Replayed::AsExpected) {
      ++(isFailure ? failures : errors);
      cases += formatv(
          R"(<{0} message="{1}">{2}</{0}>)", isFailure ? "failure" : "error",
          escaped(firstLine(result.message)), escaped(result.message));
    }
    cases += "</testcase>\n";
  }
  return formatv(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="assay replay" tests="{0}" failures="{1}" errors="{2}">
{3}  </testsuite>
</testsuites>
)",
                 results.size(), failures, errors, cases);
}

} // namespace assay
