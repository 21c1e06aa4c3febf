#include "assay/Campaign/Diagnoser.h"
#include "assay/Driver/Commands.h"
#include "assay/Driver/ModelFlags.h"
#include "assay/Driver/OwnPipeline.h"
#include "assay/Execute/Model/GivenInputs.h"
#include "assay/Execute/Model/ModelCheck.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Reduce/ModelReducer.h"
#include "assay/Support/Activity.h"
#include "assay/Support/Clock.h"
#include "assay/Support/Files.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay {

static constexpr double secondsForModel = 600;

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
    finding.file = chunk.file;
    // The place where a model goes wrong is named by the lines of its file.
    bool keepsLines = modelOf(call.environment.options).isNative && !schedule &&
                      !StringRef(chunk.text).starts_with("ML\xEFR");
    finding.text = keepsLines
                       ? std::string(chunk.firstLine - 1, '\n') + chunk.text
                       : printIR(*made->module);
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
  if (auto error = InputFiles(call.paths[0])
                       .load((*header)["INPUTS"])
                       .moveInto(finding.outcome.inputs))
    return error;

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

namespace {
/// The reduction of one candidate, which keeps the best so far in a file.
class ReduceRun {
public:
  ReduceRun(Invocation &call, ReduceOptions given, const std::string &out)
      : call(call), environment(call.environment), options(std::move(given)),
        out(out), inputFiles(out) {
    options.onImprovement = [this](const Failure &best) { keep({best}); };
  }

  /// The exit status, or nothing if `finding` turns out to be none.
  std::optional<int> run(Finding &finding, const Request *origin);

private:
  /// Whether the ordinary reducer is to go on.
  bool narrow(Finding &finding);
  /// The finding's file. Its large inputs go beside `out`.
  std::string print(Finding finding, bool isForOut);
  void keep(const Finding &best);

  Invocation &call;
  Environment environment;
  ReduceOptions options;
  const std::string &out;
  InputFiles inputFiles;
  std::string problem;
};
} // namespace

std::string ReduceRun::print(Finding finding, bool isForOut) {
  if (auto error = inputFiles.store(finding.outcome.inputs, isForOut)
                       .moveInto(finding.outcome.inputs))
    problem = toString(std::move(error));
  return finding.print(environment);
}

void ReduceRun::keep(const Finding &best) {
  if (auto error = writeFileAtomically(out, print(best, /*isForOut=*/true)))
    problem = toString(std::move(error));
  else
    inputFiles.removeOutdated();
}

bool ReduceRun::narrow(Finding &finding) {
  if (!environment.options.model)
    return true;
  double start = steadySeconds();
  bool goesOn = narrowModel(finding, finding.file, environment, options);
  options.seconds -= steadySeconds() - start;
  return goesOn;
}

std::optional<int> ReduceRun::run(Finding &finding, const Request *origin) {
  announce("checking that it fails");
  bool goesOn = narrow(finding);
  FailureReducer reducer(environment, options);
  if (goesOn && !reducer.reproduce(finding))
    addAdvice(finding.outcome);
  if (finding.outcome.verdict == Verdict::Unreadable)
    return call.fail(finding.outcome.reason);
  if (!finding.outcome.isFinding())
    return std::nullopt;
  options.onImprovement(finding);
  if (!problem.empty() && call.isGiven("out"))
    return call.fail(problem);
  finding.survey(environment);
  if (goesOn) {
    errs() << "Reducing " << finding.opCount << " ops; the best so far is in "
           << out << "\n";
    announce("reducing");
    reducer.reduce(finding, origin);
    finding.survey(environment);
  }
  if (goesOn && options.test.empty())
    finding.pattern =
        Diagnoser(environment, options.isInterrupted).blame(finding);
  keep(finding);
  errs() << (problem.empty() ? "" : "warning: " + problem + "\n")
         << "Reduced to " << finding.opCount << " ops\n";
  outs() << print(finding, /*isForOut=*/false);
  return Clean;
}

/// Reduces the first of `candidates` that fails, and keeps the best in `out`.
static int reduceFirst(Invocation &call, MutableArrayRef<Finding> candidates,
                       const Request *origin, ReduceOptions options,
                       const std::string &out) {
  options.isInterrupted = catchInterrupts();
  ActivityReporter reporter;
  for (Finding &finding : candidates) {
    if (finding.subject.name().empty() && options.test.empty())
      return call.fail("give --pipeline, --opt or --test");
    if (std::optional<int> status =
            ReduceRun(call, options, out).run(finding, origin))
      return *status;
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
  call.flag("time", "SECONDS",
            "Stop with the best so far (60; for the JIT 600)", options.seconds);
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
  ModelFlags model(call, "The only function to check (all public ones)");
  call.takesSchedule();
  call.takesProofs();
  call.checksIR();
  if (auto status = call.parse(1, 1))
    return *status;
  if (!(options.seconds > 0))
    return call.fail("--time takes a positive number of seconds");
  if (auto error = model.apply())
    return call.fail(std::move(error));
  std::optional<Request> origin;
  if (isArtifact || call.isGiven("target"))
    if (auto error = readArtifact(call, target).moveInto(origin))
      return call.fail(std::move(error));
  auto candidates = origin ? candidatesOf(call, *origin) : readCandidates(call);
  if (!candidates)
    return call.fail(candidates.takeError());
  if (modelOf(call.environment.options).isNative && !call.isGiven("time"))
    options.seconds = secondsForModel;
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
assay reduce model.mlir --pipeline cse --engine jit --draw-weights
assay reduce big.mlir --test ./still-crashes.sh
assay reduce crash-4f2a --target dps)",
    reduce};

} // namespace assay
