#include "assay/Driver/CheckReport.h"
#include "assay/Driver/Commands.h"
#include "assay/Driver/ModelFlags.h"
#include "assay/Execute/CrashReport.h"
#include "assay/Execute/SandboxPool.h"
#include "assay/Execute/Script.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Support/Activity.h"
#include "assay/Support/Dumps.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay {

namespace {
/// A case, and how far it has come.
struct Pending : FileCase {
  /// Counts of tries, each of one subject with one schedule.
  size_t tries = 0, submitted = 0, answered = 0;
  /// The try that `outcome` is of, if any.
  size_t culprit = 0;
};

/// Checks the modules of files in parallel, and reports them in order.
class FileChecker {
public:
  FileChecker(Invocation &call, ArrayRef<std::string> files,
              std::string afterFile, std::vector<Finding> known,
              CheckReport report)
      : call(call), files(files), afterFile(std::move(afterFile)),
        known(std::move(known), call.environment, {}),
        schedules(call.schedulesForFiles()), report(std::move(report)) {}

  int run();

private:
  FileCases readNext();
  Request requestFor(const FileCase &each, size_t attempt) const;
  std::optional<Request> nextRequest();
  void record(const Outcome &outcome);
  /// Reports the cases at the front whose outcome is in.
  void reportSettled();
  void reportFinding(const Pending &checked);
  /// Puts the script into the finding and, if it was drawn, into the report.
  void addScript(const Request &request, Failure &found, Outcome &shown) const;

  Invocation &call;
  /// Those that have yet to be read.
  ArrayRef<std::string> files;
  std::string afterFile;
  KnownFindings known;
  /// Each subject is tried with each of these.
  std::vector<std::optional<Schedule>> schedules;
  CheckReport report;
  std::deque<Pending> cases;
  /// How many at the front have all their subjects with the pool.
  size_t submitted = 0;
  /// The log of dumps whose first bad pass has been named.
  std::string blamedLog;
};
} // namespace

FileCases FileChecker::readNext() {
  const std::string &file = files.front();
  if (afterFile.empty() && call.subject.name().empty() && isTreeDump(file)) {
    ArrayRef<std::string> dumps =
        files.take_while([&](const std::string &other) {
          return sys::path::parent_path(other) ==
                     sys::path::parent_path(file) &&
                 isTreeDump(other);
        });
    files = files.drop_front(dumps.size());
    auto log = readTreeDumps(dumps, call.environment.limits);
    return log ? casesOfDumps(*log) : unreadableFile(file, log.takeError());
  }
  files = files.drop_front();
  return afterFile.empty() ? readFileCases(file, call.subject, call.environment)
                           : readPairCases(file, afterFile, call.environment);
}

Request FileChecker::requestFor(const FileCase &each, size_t attempt) const {
  size_t draw = attempt % schedules.size();
  return {.source = FileSource{each.chunk},
          .task = CheckTask{each.subjects[attempt / schedules.size()]},
          .wantsFreshWorker = draw == 0,
          .schedule = schedules[draw]};
}

std::optional<Request> FileChecker::nextRequest() {
  while (submitted < cases.size() || !files.empty()) {
    if (submitted == cases.size()) {
      FileCases read = bisectDumps(readNext(), call.environment);
      report.addSkipped(read.skipped);
      for (FileCase &each : read.cases) {
        size_t tries = each.subjects.size() * schedules.size();
        cases.push_back({std::move(each), tries});
      }
    } else if (Pending &next = cases[submitted]; next.submitted < next.tries) {
      return requestFor(next, next.submitted++);
    } else {
      ++submitted;
    }
  }
  return std::nullopt;
}

static bool isWorse(Verdict one, Verdict other) {
  using enum Verdict;
  constexpr Verdict worstFirst[] = {Finding, Unreadable, Inconclusive, Pass,
                                    Declined};
  return find(worstFirst, one) < find(worstFirst, other);
}

void FileChecker::record(const Outcome &outcome) {
  reportSettled();
  Pending &checked = cases.front();
  if (outcome.verdict == Verdict::Declined && schedules.size() == 1)
    report.addRefusal();
  bool hasChanged =
      outcome.changed || (checked.outcome && checked.outcome->changed);
  if (!checked.outcome || isWorse(outcome.verdict, checked.outcome->verdict)) {
    checked.outcome = outcome;
    checked.culprit = checked.answered;
  }
  checked.outcome->changed = hasChanged;
  ++checked.answered;
  reportSettled();
}

void FileChecker::addScript(const Request &request, Failure &found,
                            Outcome &shown) const {
  auto context = call.environment.makeContext();
  auto made = makeCase(request, *context, call.environment);
  if (errorToBool(made.takeError()))
    return;
  found.text = printIR(*made->module);
  if (!request.schedule->script.empty())
    return;
  if (!shown.details.empty() && shown.details.back() != '\n')
    shown.details += '\n';
  shown.details += printIR(findScriptEntry(*made->module)->getParentOp());
}

void FileChecker::reportFinding(const Pending &checked) {
  Outcome outcome = *checked.outcome;
  if (!checked.doubt.empty() && outcome.compared)
    return report.add(checked,
                      Outcome::inconclusive({Reason::Doubtful}, checked.doubt));
  Request request = requestFor(checked, checked.culprit);
  const TestSubject &culprit = std::get<CheckTask>(request.task).subject;
  const auto *dump = std::get_if<PairSubject>(&culprit);
  bool isPair = dump != nullptr;
  if (isPair && !dump->pass.empty()) {
    outcome.pass = dump->pass;
    bool isFirst =
        std::exchange(blamedLog, checked.chunk.file) != checked.chunk.file;
    outcome.reason +=
        (isFirst ? "; the first pass to go wrong is " : "; after ") +
        outcome.pass;
  }
  Failure found{checked.chunk.text, storeSubject(culprit, {}), outcome};
  if (request.schedule)
    addScript(request, found, outcome);
  if (Failure again = found; mayBeAccident(outcome) && !isPair) {
    again.outcome.verdict = Verdict::Inconclusive;
    if (!FailureReducer(call.environment).reproduce(again))
      return report.add(checked, again.outcome);
  }
  // What made a pair can be run again only if it is a pass that we have.
  if (isPair && (known.empty() || !isRegisteredPass(found.subject.pipeline)))
    return report.add(checked, outcome);
  // The worker has bisected it, and each further run would compile a model.
  if (modelOf(call.environment.options).isNative && known.empty())
    return report.add(checked, outcome);
  if (outcome.pass.empty() || !known.empty()) {
    FailureReducer(call.environment).isolatePass(found);
    outcome.pass = found.outcome.pass;
  }
  report.add(checked, outcome,
             attribute(std::move(found), known, call.environment));
}

void FileChecker::reportSettled() {
  auto isSettled = [](const Pending &each) {
    return each.answered == each.tries;
  };
  for (; !cases.empty() && isSettled(cases.front()); cases.pop_front()) {
    submitted -= submitted > 0;
    if (const Pending &checked = cases.front(); checked.outcome->isFinding())
      reportFinding(checked);
    else
      report.add(checked, *checked.outcome);
  }
}

int FileChecker::run() {
  ActivityReporter reporter;
  Environment explaining = explainingModels(call.environment);
  SandboxPool(explaining, call.jobs)
      .run([&] { return nextRequest(); }, 1,
           [&](Request &, Result &result) {
             record(result.outcome);
             return true;
           });
  reportSettled();
  return report.finish();
}

static int checkFiles(Invocation &call) {
  std::string after;
  std::vector<std::string> known;
  bool printsJson = false, isStrict = false;
  call.flag("after", "FILE", "Check this against PATH, and run nothing", after);
  call.flag("json", "", "Print an object a line, one for each module",
            printsJson);
  call.flag("seed", "N", "Draw other inputs and schedules",
            call.environment.options.seed);
  call.flag("runs", "N", "Inputs to compare for each function (6)",
            call.environment.options.runs);
  call.flag("known", "DIR", "Findings that do not fail the run", known);
  call.flag("strict", "",
            "Exit with 3 if any module was not judged, or none changed",
            isStrict);
  ModelFlags model(call, "The only function to check (all public ones)");
  call.runsInParallel();
  call.takesSchedule();
  call.takesProofs();
  call.checksIR();
  if (auto status = call.parse(1))
    return *status;
  if (auto error = model.apply())
    return call.fail(std::move(error));
  std::vector<std::string> files;
  if (auto error = requireMlirFiles(call.paths).moveInto(files))
    return call.fail(std::move(error));
  if (!after.empty() && (files.size() > 1 || !call.subject.name().empty()))
    return call.fail("--after takes one file to compare with, and no pipeline");
  if (call.environment.options.runs == 0)
    return call.fail("--runs takes a positive number");
  auto findings = readKnownFindings(known, call.environment);
  if (!findings)
    return call.fail(findings.takeError());
  return FileChecker(call, files, after, std::move(*findings),
                     CheckReport(printsJson, isStrict))
      .run();
}

const Command checkCommand = {
    "check", "PATH... [--pipeline P | --opt COMMAND | --after FILE]",
    R"(Transforms each module and checks the result.
Without a pipeline, each file's own RUN line or reproducer gives one, and a log
of --mlir-print-ir-after-all is checked dump by dump.)",
    R"(assay check kernel.mlir --pipeline 'cse,affine-loop-unroll{unroll-factor=2}'
assay check kernel.mlir --schedule random
assay check model.mlir --pipeline cse --entry predict --engine jit --draw-weights
assay check before.mlir --after after.mlir
assay check test/ --json)",
    checkFiles};

} // namespace assay
