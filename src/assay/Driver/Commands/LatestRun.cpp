#include "assay/Driver/Commands.h"
#include "assay/Report/Commands.h"

using namespace llvm;

namespace assay {

template <auto Print>
static int printLatestRun(Invocation &call) {
  if (auto status = call.parse(1))
    return *status;
  return Print({call.paths}, outs(), errs());
}

const Command ratiosCommand = {
    "ratios", "PATH...",
    "Prints the latest run's benchmarks beside their peers.",
    "assay ratios history", printLatestRun<report::ratios>};

const Command growthCommand = {
    "growth", "PATH...",
    "Prints what ten times the size costs in the latest run.",
    "assay growth history", printLatestRun<report::growth>};

const Command lntCommand = {
    "lnt", "PATH...", "Prints the latest run in LNT's report format 2.",
    "assay lnt history > report.json", printLatestRun<report::lnt>};

} // namespace assay
