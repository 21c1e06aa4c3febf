#include "assay/Campaign/Finding.h"
#include "assay/Driver/CheckReport.h"
#include "assay/Driver/Commands.h"
#include "assay/Execute/SandboxPool.h"
#include "assay/Reduce/FailureReducer.h"
#include "assay/Support/Modules.h"

using namespace llvm;

namespace assay {

namespace {
/// Checks the modules of files in parallel, and reports them in order.
class FileChecker {
public:
  FileChecker(Invocation &call, std::vector<Finding> known, bool printsJson)
      : call(call), known(std::move(known)), report(printsJson) {}

  int run(ArrayRef<std::string> files, const std::string &afterFile);

private:
  void addFile(const std::string &file, const std::string &afterFile);
  bool isKnown(const FileCase &checked, const Outcome &outcome);
  void blameDump(const FileCase &checked, Outcome &outcome);
  /// Reports the cases at the front whose outcome is in.
  void reportSettled();

  Invocation &call;
  std::vector<Finding> known;
  CheckReport report;
  /// Those from `submitted` on have not been given to the pool.
  std::deque<FileCase> cases;
  size_t submitted = 0;
  /// The log of dumps whose first bad pass has been named.
  std::string blamedLog;
};
} // namespace

void FileChecker::addFile(const std::string &file,
                          const std::string &afterFile) {
  FileCases read = afterFile.empty()
                       ? readFileCases(file, call.subject, call.environment)
                       : readPairCases(file, afterFile, call.environment);
  report.addSkipped(read.skipped);
  append_range(cases, read.cases);
}

bool FileChecker::isKnown(const FileCase &checked, const Outcome &outcome) {
  if (known.empty() || !outcome.isFinding())
    return false;
  Finding found{
      {checked.chunk.text, storeSubject(checked.subject, {}), outcome}};
  FailureReducer(call.environment).isolatePass(found);
  found.survey(call.environment);
  return any_of(known, [&](const Finding &finding) {
    return finding.explains(found.outcome, found.ops);
  });
}

void FileChecker::blameDump(const FileCase &checked, Outcome &outcome) {
  const auto *dump = std::get_if<PairSubject>(&checked.subject);
  if (!dump || dump->pass.empty() || !outcome.isFinding())
    return;
  outcome.pass = dump->pass;
  bool isFirst =
      std::exchange(blamedLog, checked.chunk.file) != checked.chunk.file;
  outcome.reason +=
      (isFirst ? "; the first pass to go wrong is " : "; after ") +
      outcome.pass;
}

void FileChecker::reportSettled() {
  for (; submitted > 0 && cases.front().outcome;
       --submitted, cases.pop_front()) {
    Outcome outcome = *cases.front().outcome;
    blameDump(cases.front(), outcome);
    report.add(cases.front(), outcome, isKnown(cases.front(), outcome));
  }
}

int FileChecker::run(ArrayRef<std::string> files,
                     const std::string &afterFile) {
  auto next = [&]() -> std::optional<Request> {
    while (submitted < cases.size() || !files.empty()) {
      if (submitted == cases.size())
        addFile(files.consume_front(), afterFile);
      else if (const FileCase &coming = cases[submitted++]; !coming.outcome)
        return coming.request();
    }
    return std::nullopt;
  };
  SandboxPool(call.environment, call.jobs)
      .run(next, 1, [&](Request &, Result &result) {
        reportSettled();
        cases.front().outcome = result.outcome;
        reportSettled();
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
  return FileChecker(call, std::move(*findings), printsJson).run(files, after);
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
