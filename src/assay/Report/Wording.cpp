#include "assay/Report/Wording.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay::report {

std::string formatSeconds(double seconds) {
  const char *units[] = {"s", "ms", "us", "ns"};
  size_t unit = 0;
  for (; seconds < 0.9995 && unit + 1 < std::size(units); ++unit)
    seconds *= 1000;
  std::string text;
  raw_string_ostream(text) << format(seconds < 999 ? "%.3g %s" : "%.0f %s",
                                     seconds, units[unit]);
  return text;
}

std::string formatChange(double change) {
  return formatv("{0}{1:F1}%", change < 0 ? "" : "+", change * 100);
}

std::string escapeMarkdown(StringRef text) {
  std::string escaped;
  for (char c : text) {
    if (StringRef("\\`*_[]<>|&~@$").contains(c))
      escaped += '\\';
    escaped += c == '\n' || c == '\r' ? ' ' : c;
  }
  return escaped;
}

} // namespace assay::report
