#include "assay/Campaign/Finding.h"
#include "assay/Driver/CheckReport.h"
#include "assay/Driver/Commands.h"
#include "assay/Execute/SandboxPool.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Support/Dumps.h"
#include "assay/Support/Modules.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay {

namespace {
/// A case, and how far it has come.
struct Pending : FileCase {
  size_t submitted = 0, answered = 0;
  /// The subject that `outcome` is of, if any.
  const TestSubject *culprit = nullptr;
};

/// Checks the modules of files in parallel, and reports them in order.
class FileChecker {
public:
  FileChecker(Invocation &call, ArrayRef<std::string> files,
              std::string afterFile, std::vector<Finding> known,
              bool printsJson)
      : call(call), files(files), afterFile(std::move(afterFile)),
        known(std::move(known)), report(printsJson) {}

  int run();

private:
  FileCases readNext();
  std::optional<Request> nextRequest();
  void record(const Outcome &outcome);
  /// Reports the cases at the front whose outcome is in.
  void reportSettled();
  void reportFinding(const Pending &checked);

  Invocation &call;
  /// Those that have yet to be read.
  ArrayRef<std::string> files;
  std::string afterFile;
  std::vector<Finding> known;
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

std::optional<Request> FileChecker::nextRequest() {
  while (submitted < cases.size() || !files.empty()) {
    if (submitted == cases.size()) {
      FileCases read = readNext();
      report.addSkipped(read.skipped);
      for (FileCase &each : read.cases)
        cases.push_back({std::move(each)});
    } else if (Pending &next = cases[submitted];
               next.submitted < next.subjects.size()) {
      return Request{.source = FileSource{next.chunk},
                     .task = CheckTask{next.subjects[next.submitted++]},
                     .wantsFreshWorker = true};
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
  bool hasChanged =
      outcome.changed || (checked.outcome && checked.outcome->changed);
  if (!checked.outcome || isWorse(outcome.verdict, checked.outcome->verdict)) {
    checked.outcome = outcome;
    checked.culprit = &checked.subjects[checked.answered];
  }
  checked.outcome->changed = hasChanged;
  ++checked.answered;
  reportSettled();
}

void FileChecker::reportFinding(const Pending &checked) {
  Outcome outcome = *checked.outcome;
  if (!checked.doubt.empty() && outcome.compared)
    return report.add(checked,
                      Outcome::inconclusive({Reason::Doubtful}, checked.doubt),
                      /*isKnown=*/false);
  if (const auto *dump = std::get_if<PairSubject>(checked.culprit);
      dump && !dump->pass.empty()) {
    outcome.pass = dump->pass;
    bool isFirst =
        std::exchange(blamedLog, checked.chunk.file) != checked.chunk.file;
    outcome.reason +=
        (isFirst ? "; the first pass to go wrong is " : "; after ") +
        outcome.pass;
  }
  Finding found{
      {checked.chunk.text, storeSubject(*checked.culprit, {}), outcome}};
  if (outcome.pass.empty() || !known.empty()) {
    FailureReducer(call.environment).isolatePass(found);
    outcome.pass = found.outcome.pass;
    found.survey(call.environment);
  }
  report.add(checked, outcome, any_of(known, [&](const Finding &finding) {
               return finding.explains(found.outcome, found.ops);
             }));
}

void FileChecker::reportSettled() {
  auto isSettled = [](const Pending &each) {
    return each.answered == each.subjects.size();
  };
  for (; !cases.empty() && isSettled(cases.front()); cases.pop_front()) {
    submitted -= submitted > 0;
    if (const Pending &checked = cases.front(); checked.outcome->isFinding())
      reportFinding(checked);
    else
      report.add(checked, *checked.outcome, /*isKnown=*/false);
  }
}

int FileChecker::run() {
  SandboxPool(call.environment, call.jobs)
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
  bool printsJson = false;
  call.flag("after", "FILE", "Check this against PATH, and run nothing", after);
  call.flag("json", "", "Print an object a line, one for each module",
            printsJson);
  call.flag("seed", "N", "Draw other inputs", call.environment.options.seed);
  call.flag("runs", "N", "Inputs to compare for each function (6)",
            call.environment.options.runs);
  call.flag("known", "DIR", "Findings that do not fail the run", known);
  call.runsInParallel();
  call.checksIR();
  if (auto status = call.parse(1))
    return *status;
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
  return FileChecker(call, files, after, std::move(*findings), printsJson)
      .run();
}

const Command checkCommand = {
    "check", "PATH... [--pipeline P | --opt COMMAND | --after FILE]",
    R"(Transforms each module and checks the result.
Without a pipeline, each file's own RUN line or reproducer gives one, and a log
of --mlir-print-ir-after-all is checked dump by dump.)",
    R"(assay check kernel.mlir --pipeline 'cse,affine-loop-unroll{unroll-factor=2}'
assay check before.mlir --after after.mlir
assay check test/ --json)",
    checkFiles};

} // namespace assay
