#include "assay/Driver/Commands.h"
#include "assay/Report/Commands.h"

using namespace llvm;

namespace assay {

static int buildDashboard(Invocation &call) {
  report::ReportOptions options;
  call.flag("out", "DIR", "Where index.html goes", options.outputFolder);
  if (auto status = call.parse(1))
    return *status;
  options.paths = call.paths;
  return report::report(options, outs(), errs());
}

const Command reportCommand = {
    "report", "PATH... --out DIR",
    "Builds the dashboard from benchmark and campaign results.",
    "assay report history assay-out --out site", buildDashboard};

} // namespace assay
