#include "assay/Driver/Commands.h"
#include "assay/Report/Commands.h"

using namespace llvm;

namespace assay {

static int record(Invocation &call) {
  report::RecordOptions options;
  call.flag("history", "DIR", "The folder to add it to", options.history);
  call.flag("commit", "C", "The commit that was measured", options.commit);
  call.flag("commit-date", "DATE", "When that was made (as git says)",
            options.commitDate);
  call.flag("machine", "NAME", "Where a run was measured (this processor)",
            options.machine);
  call.flag("filter", "REGEX", "What chose a run's benchmarks, if not all ran",
            options.filter);
  call.flag("callgrind", "BENCHMARK=FILE", "Add an instruction count to a run",
            options.callgrind);
  call.flag("fixed", "FILE", "With a campaign: an earlier finding, now fixed",
            options.fixed);
  call.flag("score", "NAME=FOUND/TOTAL", "How many of some faults were found",
            options.scores);
  if (auto status = call.parse(0, 1))
    return *status;
  if (!call.paths.empty())
    options.results = call.paths[0];
  return report::record(options, outs(), errs());
}

const Command recordCommand = {
    "record", "[FILE | CAMPAIGN] --history DIR --commit C",
    R"(Adds a run, a campaign or a score to a history.
A run is a file of Google Benchmark JSON, and a campaign is its folder.)",
    R"(assay record run.json --history history --commit $(git rev-parse HEAD)
assay record assay-out --score planted=70/78 --history history --commit v1.4)",
    record};

} // namespace assay
