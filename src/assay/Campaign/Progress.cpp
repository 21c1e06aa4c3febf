#include "assay/Campaign/Progress.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {

raw_ostream &Progress::clear() {
  return log << (log.is_displayed() ? "\r\033[K" : "");
}

void Progress::update(const Summary &summary) {
  double interval = log.is_displayed() ? 0.2 : 2 + summary.seconds / 20;
  if (summary.seconds - lastSeconds <= interval)
    return;
  lastSeconds = summary.seconds;
  Tally sum = summary.total();
  clear() << formatv("{0:F0} s: {1} cases ({2:F0}/s), {3} fired, {4} judged, "
                     "{5} findings",
                     summary.seconds, sum.cases, sum.cases / summary.seconds,
                     sum.fired, sum.judged, sum.findings)
          << (log.is_displayed() ? "" : "\n");
}

void Progress::announce(const Finding &finding, StringRef folder) {
  const std::string &pass = finding.outcome.pass;
  clear() << formatv("{0} in {1}, {2} ops: {3}/{4}{5}\n",
                     nameOf(finding.outcome.kind),
                     pass.empty() ? "the tool" : pass, finding.opCount, folder,
                     finding.file, finding.isKnown ? " (known)" : "");
}

} // namespace assay
