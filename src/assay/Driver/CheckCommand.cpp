#include "assay/Campaign/Summary.h"
#include "assay/Driver/Commands.h"
#include "assay/Driver/OwnPipeline.h"
#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace assay {
namespace {
/// Turns files into jobs, and results into a report.
class FileChecker {
public:
  FileChecker(Invocation &call, bool printsJson)
      : call(call), printsJson(printsJson) {}

  Error readKnown(ArrayRef<std::string> paths);
  int run(ArrayRef<std::string> files, const std::string &afterFile);

private:
  /// A job and its name, or what has come of it already.
  struct Item {
    Job job;
    bool isOneOfMany = false;
    std::optional<Outcome> outcome;
  };

  Error addPairs(Source before, const std::string &afterFile);
  void addDumps(const Source &source);
  void addChunks(const Source &source);
  void addFile(const std::string &file, const std::string &afterFile);
  bool isKnown(const Job &job, const Outcome &outcome);
  void report(const Item &item, Outcome outcome);
  int finish();

  Invocation &call;
  bool printsJson;
  std::vector<Finding> known;
  /// Those from `submitted` on have not been given to the pool.
  std::deque<Item> items;
  size_t submitted = 0;
  std::map<Verdict, uint64_t> counts;
  std::map<std::string, uint64_t> reasons;
  uint64_t skipped = 0, knownFindings = 0;
  /// The log of dumps whose first bad pass has been named.
  std::string blamedLog;
};
} // namespace

Error FileChecker::readKnown(ArrayRef<std::string> paths) {
  return readKnownFindings(paths, call.environment).moveInto(known);
}

Error FileChecker::addPairs(Source before, const std::string &afterFile) {
  auto after = readSource(afterFile, call.environment.limits);
  if (!after)
    return after.takeError();
  std::string beforeFile = before.chunks[0].file;
  bool isSplit = before.chunks.size() > 1;
  // A tool prints nothing for a chunk on which it fails.
  if (after->chunks.size() != before.chunks.size())
    skipped += std::erase_if(before.chunks, std::mem_fn(&Chunk::expectsError));
  if (after->chunks.size() != before.chunks.size())
    return makeError(formatv("{0}: error: has {1} modules, but {2} has {3}",
                             afterFile, after->chunks.size(), beforeFile,
                             before.chunks.size()));
  for (auto [source, result] : zip(before.chunks, after->chunks)) {
    if (isSplit && source.expectsError)
      ++skipped;
    else
      items.push_back({{Job::Check, {}, source, result}, isSplit});
  }
  return Error::success();
}

void FileChecker::addDumps(const Source &source) {
  if (const Chunk &first = source.chunks[0]; !first.dumpedAfter.empty())
    errs() << first.file << ": note: " << first.dumpedAfter
           << " is not checked, because the log lacks its input; add "
              "--mlir-print-ir-before-all\n";
  for (auto [before, after] : zip(source.chunks, drop_begin(source.chunks)))
    if (!after.dumpedAfter.empty() || before.text != after.text)
      items.push_back({{Job::Check, {after.dumpedAfter}, before, after}, true});
}

void FileChecker::addChunks(const Source &source) {
  if (source.isDumpLog)
    errs() << source.chunks[0].file
           << ": note: each dump is taken as an input; "
              "give no pipeline to compare it with the next\n";
  Subject subject = call.subject;
  std::optional<Outcome> obstacle;
  if (subject.name().empty()) {
    subject.pipeline = ownPipeline(source.text);
    if (subject.pipeline.empty())
      obstacle = Outcome::inconclusive(
          "no --pipeline was given, and the file has no RUN line with a pass");
    else if (auto error = Pipeline::parse(subject.pipeline,
                                          *call.environment.makeContext())
                              .takeError())
      obstacle = Outcome::inconclusive(
          StringRef(toString(std::move(error))).split(';').first.str());
  }
  for (const Chunk &chunk : source.chunks) {
    if (chunk.expectsError)
      ++skipped;
    else
      items.push_back(
          {{Job::Check, subject, chunk}, source.chunks.size() > 1, obstacle});
  }
}

void FileChecker::addFile(const std::string &file,
                          const std::string &afterFile) {
  auto source = readSource(file, call.environment.limits);
  Error error = source.takeError();
  if (!error && !afterFile.empty())
    error = addPairs(std::move(*source), afterFile);
  else if (!error && source->isDumpLog && call.subject.name().empty())
    addDumps(*source);
  else if (!error)
    addChunks(*source);
  if (error)
    items.push_back(
        {{Job::Check, {}, {file}},
         false,
         Outcome{Verdict::Unreadable, Kind::None, toString(std::move(error))}});
}

bool FileChecker::isKnown(const Job &job, const Outcome &outcome) {
  if (known.empty())
    return false;
  Finding found{{job.source.text, job.subject, outcome}};
  Reducer(call.environment).isolatePass(found);
  found.survey(call.environment);
  return any_of(known, [&](const Finding &f) {
    return f.explains(found.outcome, found.ops);
  });
}

void FileChecker::report(const Item &item, Outcome outcome) {
  const Job &job = item.job;
  if (!job.after.dumpedAfter.empty() && outcome.isFinding()) {
    outcome.pass = job.after.dumpedAfter;
    bool isFirst = std::exchange(blamedLog, job.source.file) != job.source.file;
    outcome.reason +=
        (isFirst ? "; the first pass to go wrong is " : "; after ") +
        outcome.pass;
  }
  bool wasKnown = outcome.isFinding() && isKnown(job, outcome);
  knownFindings += wasKnown;
  ++counts[outcome.verdict];
  if (outcome.verdict == Verdict::Inconclusive)
    countReason(reasons, outcome.reason);
  if (outcome.verdict == Verdict::Unreadable)
    errs() << outcome.reason << "\n";

  if (printsJson)
    outs() << json::Value(
                  json::Object{{"file", asUTF8(job.source.file)},
                               {"line", job.source.firstLine},
                               {"verdict", nameOf(outcome.verdict)},
                               {"kind", outcome.isFinding()
                                            ? json::Value(nameOf(outcome.kind))
                                            : nullptr},
                               {"reason", asUTF8(outcome.reason)},
                               {"changed", outcome.changed},
                               {"known", wasKnown},
                               {"pass", asUTF8(outcome.pass)},
                               {"inputs", asUTF8(outcome.inputs)},
                               {"expected", asUTF8(outcome.expected)},
                               {"actual", asUTF8(outcome.actual)},
                               {"details", asUTF8(outcome.details)}})
           << "\n";
  else if (outcome.verdict != Verdict::Unreadable)
    outs() << job.source.file
           << (item.isOneOfMany ? ":" + std::to_string(job.source.firstLine)
                                : "")
           << ": " << (wasKnown ? "known " : "")
           << (outcome.isFinding() ? "finding: " : "") << outcome.describe()
           << (outcome.verdict == Verdict::Pass && !outcome.changed
                   ? " (unchanged)"
                   : "")
           << "\n";
  outs().flush();
}

int FileChecker::finish() {
  // With --json, standard output has only the objects.
  raw_ostream &stream = printsJson ? errs() : outs();
  using enum Verdict;
  if (counts.size() != 1 || counts[Unreadable] != 1) {
    stream << formatv(
        "{0} pass, {1} finding, {2} declined, {3} inconclusive, {4} unreadable",
        counts[Pass], counts[Finding], counts[Declined], counts[Inconclusive],
        counts[Unreadable]);
    if (skipped)
      stream << ", " << skipped << " skipped because they expect an error";
    stream << "\n";
    printCommonest(stream, "Commonest reasons for inconclusive:", reasons);
  }
  if (counts[Finding] > knownFindings)
    return Found;
  if (counts[Unreadable])
    return BadUsage;
  return counts[Pass] || knownFindings ? Clean : NothingCompared;
}

int FileChecker::run(ArrayRef<std::string> files,
                     const std::string &afterFile) {
  auto reportSettled = [&] {
    for (; submitted > 0 && items.front().outcome;
         --submitted, items.pop_front())
      report(items.front(), *items.front().outcome);
  };
  Pool(call.environment, call.jobs)
      .run(
          [&]() -> std::optional<Job> {
            while (submitted < items.size() || !files.empty()) {
              if (submitted == items.size())
                addFile(files.consume_front(), afterFile);
              else if (const Item &next = items[submitted++]; !next.outcome)
                return next.job;
            }
            return std::nullopt;
          },
          1,
          [&](Job &, Result &result) {
            reportSettled();
            items.front().outcome = result.outcome;
            reportSettled();
            return true;
          });
  reportSettled();
  return finish();
}

static int check(Invocation &call) {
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
  std::vector<std::string> files = findMlirFiles(call.paths);
  if (files.empty())
    return call.fail("there are no .mlir files in " + call.paths[0]);
  if (!after.empty() && (files.size() > 1 || !call.subject.name().empty()))
    return call.fail("--after takes one file to compare with, and no pipeline");
  if (call.environment.options.runs == 0)
    return call.fail("--runs takes a positive number");
  FileChecker checker(call, printsJson);
  if (auto error = checker.readKnown(known))
    return call.fail(std::move(error));
  return checker.run(files, after);
}

const Command checkCommand = {
    "check", "PATH... [--pipeline P | --opt COMMAND | --after FILE]",
    R"(Transforms each module and checks the result.
Without a pipeline, each file's own RUN line or reproducer gives one, and a log
of --mlir-print-ir-after-all is checked dump by dump.)",
    R"(assay check kernel.mlir --pipeline 'cse,affine-loop-unroll{unroll-factor=2}'
assay check before.mlir --after after.mlir
assay check test/ --json)",
    check};

} // namespace assay
