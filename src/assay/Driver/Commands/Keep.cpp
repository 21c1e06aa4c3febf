#include "assay/Campaign/Diagnoser.h"
#include "assay/Driver/Commands.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Support/Files.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay {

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
  bool fails = FailureReducer(environment).reproduce(now);
  if (!fails && now.outcome.verdict != Verdict::Pass &&
      now.outcome.verdict != Verdict::Declined)
    return makeError(file +
                     ": error: it could check nothing: " + now.outcome.reason);

  Header header;
  header.set("EXPECT", fails ? "known-fault" : nameOf(now.outcome.verdict));
  Request evaluate{textSource(finding.text), EvaluateTask{"main"}};
  header.set("RESULT", Sandbox(environment).run(evaluate).outcome.actual);
  now.text = withoutHeader(finding.text);
  // Only a reduction can tell which pass a wrong result comes from.
  if (now.outcome.pass.empty())
    now.outcome.pass = finding.outcome.pass;
  now.pattern = fails ? Diagnoser(environment).blame(now) : "";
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
  std::vector<std::string> files;
  if (auto error = requireMlirFiles(call.paths).moveInto(files))
    return call.fail(std::move(error));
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
