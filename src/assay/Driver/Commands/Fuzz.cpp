#include "assay/Campaign/Campaign.h"
#include "assay/Driver/Commands.h"
#include "assay/Driver/Seeds.h"
#include "assay/Driver/SelectionFlags.h"
#include "assay/Execute/TestSubject.h"
#include "assay/Prove/Effort.h"
#include "assay/Registration/StockPasses.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Process.h"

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

static Error switchOff(ArrayRef<std::string> names, Mechanisms &mechanisms) {
  for (const std::string &name : names) {
    bool *isOn = StringSwitch<bool *>(name)
                     .Case("programs", &mechanisms.programs)
                     .Case("kernels", &mechanisms.kernels)
                     .Case("feedback", &mechanisms.feedback)
                     .Case("mutation", &mechanisms.mutation)
                     .Default(nullptr);
    if (!isOn)
      return makeError(
          "--without takes programs, kernels, feedback or mutation");
    *isOn = false;
  }
  if (!mechanisms.programs && !mechanisms.kernels)
    return makeError("without programs and kernels there is nothing to try");
  return Error::success();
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
  call.flag("corpus", "DIR",
            "Start from the cases here, and add the useful ones",
            options.corpusFolder);
  call.flag("vary-options", "",
            "Draw the options that the pipeline leaves unset",
            options.variesOptions);
  call.flag("commit", "C", "What is tested, for the summary ($GITHUB_SHA)",
            options.commit);
}

/// Takes the subject from the command line or the seeds, or else the targets.
static Error settleSubject(Invocation &call, ArrayRef<std::string> seeds,
                           CampaignOptions &options) {
  for (const std::string &name : options.targets)
    if (auto error = call.checkTarget(name))
      return error;
  options.subject = call.subject;
  if (call.schedule)
    options.schedule = call.schedule->script;
  if (!seeds.empty())
    if (auto error = readSeeds(seeds, call.environment, options, errs()))
      return error;
  bool hasSubject = !call.subject.name().empty();
  bool hasPipeline =
      !call.subject.pipeline.empty() || !options.seedPipelines.empty();
  bool isTarget =
      seeds.empty() && (!options.targets.empty() ||
                        findTargetOf(call.registry, call.subject.pipeline));
  if (options.variesOptions && (!hasPipeline || isTarget))
    return makeError("--vary-options needs a --pipeline; the targets draw "
                     "their options anyway");
  if (!options.corpusFolder.empty() && (!hasSubject || isTarget))
    return makeError("--corpus needs a --pipeline, --schedule or --opt that is "
                     "none of the targets");
  if (options.targets.empty() && !hasSubject && !hasPipeline)
    for (const Target &target : call.registry.targets())
      options.targets.push_back(target.name);
  return Error::success();
}

static Error applySelection(Invocation &call, const SelectionFlags &selection,
                            CampaignOptions &options) {
  for (Target &target : call.registry.targets())
    if (auto error = selection.applyTo(target))
      return error;
  return selection.applyTo(options.profile);
}

/// The campaign says which cases the solver gets, so the environment gives
/// none.
static ProofShare takeProofShare(Invocation &call) {
  // Primes, so that every shard has its share.
  constexpr ProofShare usual = {briefProofEffort, 61},
                       more = {4 * briefProofEffort, 7};
  ProofShare share = call.isGiven("prove") ? more : usual;
  unsigned given = std::exchange(call.environment.options.proofEffort, 0);
  if (call.isGiven("proof-effort"))
    share.effort = given;
  return share;
}

/// Sets the limits that a campaign has unless it is given others.
static void setDefaults(Invocation &call, CampaignOptions &options) {
  if (call.isGiven("cases") && !call.isGiven("time"))
    options.seconds = INFINITY;
  if (!call.isGiven("timeout"))
    call.environment.passSeconds = paceOf(call.subject).campaignSeconds;
  if (!call.isGiven("fuel"))
    call.environment.options.fuel = generatedFuel;
  if (!call.isGiven("commit"))
    options.commit = sys::Process::GetEnv("GITHUB_SHA").value_or("");
}

static int fuzz(Invocation &call) {
  CampaignOptions options;
  std::string shard = "0/1";
  std::vector<std::string> seeds, without;
  bool isStrict = false;
  addCampaignFlags(call, options);
  call.flag("shard", "I/N", "Run every Nth case", shard);
  call.flag("seeds", "DIR", "Mutate these files, and generate nothing", seeds);
  call.flag("strict", "",
            "Exit with 3 if it is unfinished, or the subject never fires",
            isStrict);
  call.flag("without", "PART",
            "Search without programs, kernels, feedback or mutation", without);
  SelectionFlags selection(call);
  call.takesSchedule();
  call.runsInParallel();
  call.takesProofs();
  call.checksIR();
  if (auto status = call.parse(0, 0))
    return *status;
  if (!parseShard(shard, options))
    return call.fail("--shard takes I/N, with I from 0 to N-1 or from 1 to N");
  if (!(options.seconds > 0))
    return call.fail("--time takes a positive number of seconds");
  if (auto error = switchOff(without, options.mechanisms))
    return call.fail(std::move(error));
  if (auto error = applySelection(call, selection, options))
    return call.fail(std::move(error));
  if (auto error = settleSubject(call, seeds, options))
    return call.fail(std::move(error));
  setDefaults(call, options);
  options.proofs = takeProofShare(call);
  // Kernels meet a dozen faulty stock folds under any pass on the greedy
  // driver.
  if (seeds.empty() && !call.subject.name().empty())
    options.incidentalFolders = incidentalFoldersOf(call.subject.name());
  options.jobs = call.jobs;
  options.plugins = call.pluginFlags();
  options.isInterrupted = catchInterrupts();
  auto summary = runCampaign(options, call.environment, errs());
  if (!summary)
    return call.fail(summary.takeError());
  summary->print(outs(), options.folder);
  return isStrict ? summary->strictExitStatus() : summary->exitStatus();
}

const Command fuzzCommand = {
    "fuzz", "[--target T | --pipeline P | --opt COMMAND] [OPTIONS]",
    R"(Runs a campaign, and reduces what it finds.
With no pipeline, it tests Assay's own five transforms.)",
    R"(assay fuzz
assay fuzz --pipeline remove-dead-values --time 60 --out results
assay fuzz --load-pass-plugin ./MyPasses.so --pipeline my-pass --known known
assay fuzz --opt 'my-opt --my-pass' --seeds test/
assay fuzz --pipeline affine-loop-fusion --vary-options --corpus kept --strict
assay fuzz --schedule random)",
    fuzz};

} // namespace assay
