#include "assay/Campaign/Diagnoser.h"
#include "assay/Driver/Commands.h"
#include "assay/Driver/OwnPipeline.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Support/Files.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay {

/// Adds `finding` with the module of `chunk`, under each schedule.
static Error addCandidates(Invocation &call, const Chunk &chunk,
                           Finding finding, mlir::MLIRContext &context,
                           std::vector<Finding> &candidates) {
  for (const std::optional<Schedule> &schedule : call.schedulesForFiles()) {
    auto made =
        makeCase(Request{.source = FileSource{chunk}, .schedule = schedule},
                 context, call.environment);
    if (!made)
      return made.takeError();
    finding.text = printIR(*made->module);
    candidates.push_back(finding);
  }
  return Error::success();
}

/// The failures that `path` may hold: one for each of its chunks.
static Expected<std::vector<Finding>> readCandidates(Invocation &call) {
  auto source = readSource(call.paths[0], call.environment.limits);
  if (!source)
    return source.takeError();
  auto header = Header::parse(source->text, call.paths[0]);
  if (!header)
    return header.takeError();
  call.environment = StoredCase{*header}.adjust(call.environment);
  Finding finding;
  finding.outcome.entry = (*header)["ENTRY"];
  finding.outcome.inputs = (*header)["INPUTS"];

  std::vector<OwnPipeline> pipelines = {{call.subject.pipeline}};
  if (call.subject.name().empty())
    pipelines = findOwnPipelines(source->text, call.paths[0]);
  std::vector<Finding> candidates;
  Error unreadable = Error::success();
  auto context = call.environment.makeContext();
  for (const OwnPipeline &own : pipelines) {
    finding.subject = {own.pipeline, call.subject.command};
    for (const Chunk &chunk :
         validChunksOf({.chunks = own.chunksOf(*source)})) {
      unreadable =
          joinErrors(std::move(unreadable),
                     addCandidates(call, chunk, finding, *context, candidates));
    }
  }
  if (candidates.empty() && unreadable)
    return unreadable;
  logAllUnhandledErrors(std::move(unreadable), errs());
  return candidates;
}

/// The case that a harness made of the bytes of an artifact.
static Expected<Request> readArtifact(Invocation &call,
                                      const std::string &target) {
  auto bytes = readFile(call.paths[0]);
  if (!bytes)
    return bytes.takeError();
  ProgramSource source{{.given = *bytes}};
  if (!target.empty()) {
    if (auto error = call.checkTarget(target))
      return error;
    source.kind = target;
  }
  return Request{.source = source,
                 .task = CheckTask{loadSubject(call.subject)},
                 .schedule = call.schedule};
}

static Expected<std::vector<Finding>> candidatesOf(Invocation &call,
                                                   const Request &origin) {
  auto context = call.environment.makeContext();
  auto made = makeCase(origin, *context, call.environment);
  if (!made)
    return made.takeError();
  Subject subject = storeSubject(loadSubject(call.subject), *made);
  return std::vector<Finding>{{{printIR(*made->module), subject}}};
}

/// Reduces the first of `candidates` that fails, and keeps the best in `out`.
static int reduceFirst(Invocation &call, MutableArrayRef<Finding> candidates,
                       const Request *origin, ReduceOptions options,
                       const std::string &out) {
  std::string problem;
  options.isInterrupted = catchInterrupts();
  auto keep = [&](const Finding &best) {
    if (auto error = writeFileAtomically(out, best.print(call.environment)))
      problem = toString(std::move(error));
  };
  options.onImprovement = [&](const Failure &best) { keep({best}); };
  FailureReducer reducer(call.environment, options);
  for (Finding &finding : candidates) {
    if (finding.subject.name().empty() && options.test.empty())
      return call.fail("give --pipeline, --opt or --test");
    if (!reducer.reproduce(finding) &&
        finding.outcome.verdict == Verdict::Unreadable)
      return call.fail(finding.outcome.reason);
    if (!finding.outcome.isFinding())
      continue;
    options.onImprovement(finding);
    if (!problem.empty() && call.isGiven("out"))
      return call.fail(problem);
    finding.survey(call.environment);
    errs() << "Reducing " << finding.opCount << " ops; the best so far is in "
           << out << "\n";
    reducer.reduce(finding, origin);
    finding.survey(call.environment);
    if (options.test.empty())
      finding.pattern =
          Diagnoser(call.environment, options.isInterrupted).blame(finding);
    keep(finding);
    errs() << (problem.empty() ? "" : "warning: " + problem + "\n")
           << "Reduced to " << finding.opCount << " ops\n";
    outs() << finding.print(call.environment);
    return Clean;
  }
  errs() << "assay: there is nothing to reduce, because nothing fails"
         << (candidates.empty() ? ""
                                : ": " + candidates.back().outcome.describe())
         << "\n";
  return NothingCompared;
}

static int reduce(Invocation &call) {
  ReduceOptions options;
  std::string out, target;
  bool isArtifact = false;
  call.flag("time", "SECONDS", "Stop with the best so far (60)",
            options.seconds);
  call.flag("out", "FILE",
            "Keeps the best so far (assay-out/NAME.reduced.mlir)", out);
  call.flag("test", "SCRIPT",
            "Is given a file; exits 0 if that is still of interest",
            options.test);
  call.flag("artifact", "", "FILE is a libFuzzer input for --pipeline",
            isArtifact);
  call.flag("target", "T", "FILE is a libFuzzer input for this target", target);
  call.flag("seed", "N", "Draw other inputs and schedules",
            call.environment.options.seed);
  call.takesSchedule();
  call.checksIR();
  if (auto status = call.parse(1, 1))
    return *status;
  if (!(options.seconds > 0))
    return call.fail("--time takes a positive number of seconds");
  std::optional<Request> origin;
  if (isArtifact || call.isGiven("target"))
    if (auto error = readArtifact(call, target).moveInto(origin))
      return call.fail(std::move(error));
  auto candidates = origin ? candidatesOf(call, *origin) : readCandidates(call);
  if (!candidates)
    return call.fail(candidates.takeError());
  if (out.empty())
    out = "assay-out/" +
          (call.paths[0] == "-" ? "stdin" : sys::path::stem(call.paths[0]))
              .str() +
          ".reduced.mlir";
  // Anything but the path of a script is a command for the shell.
  if (sys::fs::is_regular_file(options.test))
    options.test =
        shellQuote(sys::path::is_absolute(options.test) ? options.test
                                                        : "./" + options.test);

  return reduceFirst(call, *candidates, origin ? &*origin : nullptr, options,
                     out);
}

const Command reduceCommand = {
    "reduce",
    "FILE [--pipeline P | --opt COMMAND | --test SCRIPT] [--time SECONDS]",
    R"(Shrinks a failing module and its pipeline, and prints the finding.
Exits 0 if it could, and 3 if nothing fails.)",
    R"(assay reduce big.mlir --pipeline 'cse,remove-dead-values' > small.mlir
assay reduce big.mlir --test ./still-crashes.sh
assay reduce crash-4f2a --target dps)",
    reduce};

} // namespace assay
