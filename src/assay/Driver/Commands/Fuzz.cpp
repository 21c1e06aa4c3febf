#include "assay/Campaign/Campaign.h"
#include "assay/Driver/Commands.h"
#include "assay/Driver/SelectionFlags.h"
#include "assay/Execute/TestSubject.h"
#include "assay/Support/Files.h"

using namespace llvm;

namespace assay {

/// Takes I from 0 or from 1, as matrices and job arrays differ: N/N is 0/N.
static bool parseShard(StringRef text, CampaignOptions &options) {
  auto [shard, shards] = text.split('/');
  if (shard.getAsInteger(10, options.shard) ||
      shards.getAsInteger(10, options.shards) || options.shards == 0 ||
      options.shard > options.shards)
    return false;
  options.shard %= options.shards;
  return true;
}

static Error readSeeds(ArrayRef<std::string> paths,
                       const Environment &environment,
                       std::vector<Chunk> &seeds) {
  auto context = environment.makeContext();
  size_t unreadable = 0;
  for (const std::string &file : findMlirFiles(paths)) {
    auto source = readSource(file, environment.limits);
    if (!source && paths.size() == 1 && file == paths[0])
      return source.takeError();
    unreadable += errorToBool(source.takeError());
    for (const Chunk &chunk : source ? source->chunks : std::vector<Chunk>()) {
      if (errorToBool(
              parseChunk(chunk, *context, environment.limits).takeError()))
        ++unreadable;
      else
        seeds.push_back(chunk);
    }
  }
  errs() << seeds.size() << " seeds; " << unreadable
         << " left out as unreadable\n";
  return seeds.empty() ? makeError("--seeds has no module that can be read")
                       : Error::success();
}

static void addCampaignFlags(Invocation &call, CampaignOptions &options) {
  call.flag("target", "T",
            "dps, signature, tuples, memref-uses or lowering (all)",
            options.targets);
  call.flag("time", "SECONDS", "How long to run (30, unless --cases is given)",
            options.seconds);
  call.flag("cases", "N", "How many cases to run, over all shards",
            options.cases);
  call.flag("seed", "N", "Which cases (0)", options.seed);
  call.flag("stop-at-first", "", "End at the first new finding",
            options.stopsAtFirst);
  call.flag("out", "DIR", "Where findings and summary.json go (assay-out)",
            options.folder);
  call.flag("known", "DIR", "Findings that are counted, but fail nothing",
            options.known);
}

static int fuzz(Invocation &call) {
  CampaignOptions options;
  std::string shard = "0/1";
  std::vector<std::string> seeds;
  addCampaignFlags(call, options);
  call.flag("shard", "I/N", "Run every Nth case", shard);
  call.flag("seeds", "DIR", "Mutate these files, and generate nothing", seeds);
  SelectionFlags selection(call);
  call.runsInParallel();
  call.checksIR();
  if (auto status = call.parse(0, 0))
    return *status;
  if (!parseShard(shard, options))
    return call.fail("--shard takes I/N, with I from 0 to N-1 or from 1 to N");
  if (!(options.seconds > 0))
    return call.fail("--time takes a positive number of seconds");
  for (const std::string &name : options.targets)
    if (auto error = call.checkTarget(name))
      return call.fail(std::move(error));
  if (auto error = selection.applyTo(options.profile))
    return call.fail(std::move(error));
  if (!seeds.empty())
    if (auto error = readSeeds(seeds, call.environment, options.seeds))
      return call.fail(std::move(error));

  if (call.isGiven("cases") && !call.isGiven("time"))
    options.seconds = INFINITY;
  if (options.targets.empty() && call.subject.name().empty())
    for (const Target &target : call.registry.targets())
      options.targets.push_back(target.name);
  if (!call.isGiven("timeout"))
    call.environment.passSeconds = paceOf(call.subject).campaignSeconds;
  if (!call.isGiven("fuel"))
    call.environment.options.fuel = generatedFuel;
  options.subject = call.subject;
  options.jobs = call.jobs;
  options.isInterrupted = catchInterrupts();
  auto summary = runCampaign(options, call.environment, errs());
  if (!summary)
    return call.fail(summary.takeError());
  summary->print(outs(), options.folder);
  return summary->exitStatus();
}

const Command fuzzCommand = {
    "fuzz", "[--target T | --pipeline P | --opt COMMAND] [OPTIONS]",
    R"(Runs a campaign, and reduces what it finds.
With no pipeline, it tests Assay's own five transforms.)",
    R"(assay fuzz
assay fuzz --pipeline remove-dead-values --time 60 --out results
assay fuzz --load-pass-plugin ./MyPasses.so --pipeline my-pass --known known
assay fuzz --opt 'my-opt --my-pass' --seeds test/)",
    fuzz};

} // namespace assay
