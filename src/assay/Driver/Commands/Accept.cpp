#include "assay/Report/Accept.h"
#include "assay/Driver/Commands.h"

using namespace llvm;

namespace assay {

static int acceptBenchmarks(Invocation &call) {
  report::AcceptOptions options;
  call.flag("history", "DIR", "The history that has the runs", options.history);
  call.flag("machine", "NAME", "Only on this machine (on all)",
            options.machine);
  if (auto status = call.parse(0))
    return *status;
  if (options.history.empty())
    return call.fail("give the --history to accept them in");
  options.benchmarks = call.paths;
  return report::accept(options, outs(), errs());
}

const Command acceptCommand = {
    "accept", "[BENCHMARK...] --history DIR",
    R"(Makes the latest times the baseline, so that the gate passes again.
Without names, it accepts every benchmark that is slower or missing.)",
    R"(assay accept --history history
assay accept model.mlir/inline/100 --history history)",
    acceptBenchmarks};

} // namespace assay
