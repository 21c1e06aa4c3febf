#include "assay/Driver/Commands.h"
#include "assay/Report/Commands.h"

using namespace llvm;

namespace assay {

static int record(Invocation &call) {
  report::RecordOptions options;
  call.flag("history", "DIR", "The folder to add the run to", options.history);
  call.flag("commit", "C", "The commit that was measured", options.commit);
  call.flag("machine", "NAME", "Where it was measured (this processor)",
            options.machine);
  call.flag("callgrind", "BENCHMARK=FILE", "Add an instruction count",
            options.callgrind);
  if (auto status = call.parse(1, 1))
    return *status;
  options.results = call.paths[0];
  return report::record(options, outs(), errs());
}

const Command recordCommand = {
    "record", "FILE --history DIR --commit C",
    "Adds a run, in Google Benchmark JSON, to a history.",
    "assay record run.json --history history --commit $(git rev-parse HEAD)",
    record};

} // namespace assay
