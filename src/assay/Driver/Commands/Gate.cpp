#include "assay/Driver/Commands.h"
#include "assay/Report/Commands.h"

using namespace llvm;

namespace assay {

static int gate(Invocation &call) {
  report::GateOptions options;
  report::Thresholds &thresholds = options.thresholds;
  call.flag("baseline", "PATH", "A run, or a history", options.baseline);
  call.flag("threshold", "X", "The slowdown that matters (0.1)",
            thresholds.time);
  call.flag("instruction-threshold", "X", "The same for instructions (0.02)",
            thresholds.instructions);
  call.flag("alpha", "X", "The significance level (0.02)", thresholds.alpha);
  call.flag("across-machines", "", "Accept another machine's ratios and counts",
            options.acrossMachines);
  call.flag("strict", "", "Exit with 3 if a benchmark is missing or not judged",
            options.strict);
  if (auto status = call.parse(1, 1))
    return *status;
  if (options.baseline.empty())
    return call.fail("give the --baseline to compare with");
  options.run = call.paths[0];
  return report::gate(options, outs(), errs());
}

const Command gateCommand = {"gate", "RUN --baseline PATH",
                             R"(Exits with 1 if a benchmark has got slower.
A regression stands until it is fixed, or until `assay accept` allows it.)",
                             "assay gate run.json --baseline history --strict",
                             gate};

} // namespace assay
