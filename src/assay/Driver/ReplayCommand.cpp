// `assay replay` and `assay keep`: the corpus.

#include "assay/Campaign/Replay.h"
#include "assay/Driver/Commands.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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
  std::vector<std::string> files = findMlirFiles(call.paths);
  if (files.empty())
    return call.fail("there are no .mlir files in " + call.paths[0]);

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

static Error keepOne(Invocation &call, const std::string &file,
                     const std::string &folder) {
  auto stored = readCase(file, call.environment);
  if (!stored)
    return stored.takeError();
  Finding &finding = stored->finding;
  // A command in a file is never run.
  finding.subject.command = "";
  if (!call.subject.name().empty())
    finding.subject = call.subject;
  if (finding.subject.name().empty())
    return makeError(file +
                     ": error: it has no PIPELINE; give --pipeline or --opt");
  Environment environment = stored->adjust(call.environment);
  Finding now = finding;
  now.outcome.verdict = Verdict::Inconclusive;
  bool fails = Reducer(environment).reproduce(now);
  if (!fails && now.outcome.verdict != Verdict::Pass &&
      now.outcome.verdict != Verdict::Declined)
    return makeError(file +
                     ": error: it could check nothing: " + now.outcome.reason);

  Header header;
  header.set("EXPECT", fails ? "known-fault" : nameOf(now.outcome.verdict));
  Job evaluate = finding.job();
  evaluate.task = Job::Evaluate;
  evaluate.entry = "main";
  header.set("RESULT", Executor(environment).run(evaluate).outcome.actual);
  now.text = withoutHeader(finding.text);
  // Only a reduction can tell which pass a wrong result comes from.
  if (now.outcome.pass.empty())
    now.outcome.pass = finding.outcome.pass;
  if (!fails) {
    now.outcome = {};
    std::tie(now.outcome.entry, now.outcome.inputs) =
        std::tie(finding.outcome.entry, finding.outcome.inputs);
    now.tries = 0;
  }
  std::string path =
      folder + "/" +
      (file == "-" ? now.fileName() : sys::path::stem(file).str() + ".mlir");
  if (sys::fs::exists(path) && !sys::fs::equivalent(path, file))
    return makeError(path + ": error: it is there already");
  if (auto error = writeFileAtomically(path, now.print(environment, header)))
    return error;
  outs() << path << ": expects " << header["EXPECT"] << "\n";
  return Error::success();
}

static int keep(Invocation &call) {
  std::string folder = "corpus";
  call.flag("corpus", "DIR", "Where the cases go (corpus)", folder);
  call.checksIR();
  if (auto status = call.parse(1))
    return *status;
  std::vector<std::string> files = findMlirFiles(call.paths);
  if (files.empty())
    return call.fail("there are no .mlir files in " + call.paths[0]);
  int status = Clean;
  for (const std::string &file : files)
    if (auto error = keepOne(call, file, folder))
      status = call.fail(std::move(error));
  return status;
}

const Command keepCommand = {
    "keep", "FINDING... [--corpus DIR]",
    R"(Adds findings to a corpus.
Each expects what happens now: a known fault if it still fails, or else a pass.)",
    "assay keep assay-out/findings/cse-crash-5d41402a.mlir --corpus "
    "corpus/upstream",
    keep};

} // namespace assay
