#include "assay/Campaign/Replay.h"
#include "assay/Driver/Commands.h"
#include "assay/Support/Files.h"
#include "assay/Support/Modules.h"

using namespace llvm;

namespace assay {

static int replayFiles(Invocation &call) {
  std::string junit;
  call.flag("junit", "FILE", "Also write the results as JUnit XML", junit);
  call.flag("opt", "COMMAND", "The tool for cases that were found with one",
            call.subject.command);
  call.runsInParallel();
  call.readsIR();
  if (auto status = call.parse(1))
    return *status;
  std::vector<std::string> files;
  if (auto error = requireMlirFiles(call.paths).moveInto(files))
    return call.fail(std::move(error));

  auto results =
      replay(files, call.subject.command, call.environment, call.jobs);
  std::map<Replayed::Status, size_t> counts;
  for (const Replayed &result : results) {
    ++counts[result.status];
    if (result.status == Replayed::Unreadable)
      call.fail(result.message);
    else if (result.status != Replayed::AsExpected)
      outs() << result.file << ": " << result.message << "\n";
  }
  size_t passed = counts[Replayed::AsExpected];
  outs() << passed << " passed, " << results.size() - passed << " failed\n";
  if (!junit.empty())
    if (auto error = writeFileAtomically(junit, toJUnit(results)))
      return call.fail(std::move(error));
  return counts[Replayed::NotAsExpected] ? Found
         : counts[Replayed::Unreadable]  ? BadUsage
         : counts[Replayed::NotCompared] ? NothingCompared
                                         : Clean;
}

const Command replayCommand = {
    "replay", "PATH... [--junit FILE]",
    R"(Replays findings and corpus cases against what each expects.
A finding expects to be fixed, so it fails for as long as it reproduces.)",
    R"(assay replay assay-out/findings
assay replay corpus --junit results.xml)",
    replayFiles};

} // namespace assay
