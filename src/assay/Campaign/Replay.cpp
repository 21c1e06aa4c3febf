#include "assay/Campaign/Replay.h"

#include "assay/Campaign/KnownFindings.h"
#include "assay/Execute/SandboxPool.h"
#include "assay/Reduce/FailureReducer.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace assay {
namespace {
struct Entry {
  StoredCase stored;
  StringRef expects() const {
    StringRef given = stored.header["EXPECT"].trim();
    return given.empty() ? "pass" : given;
  }
  Replayed *result;
};
} // namespace

static void demote(Replayed &result, Replayed::Status status,
                   const Twine &message) {
  if (result.status == Replayed::AsExpected)
    std::tie(result.status, result.message) = std::pair(status, message.str());
}

static void judgeValue(const Entry &entry, const Outcome &outcome) {
  StringRef wanted = entry.stored.header["RESULT"].trim();
  if (outcome.verdict != Verdict::Pass)
    demote(*entry.result, Replayed::NotAsExpected,
           "expected " + wanted + ", but: " + outcome.reason);
  else if (outcome.actual != wanted)
    demote(*entry.result, Replayed::NotAsExpected,
           "expected " + wanted + ", but @main gives " +
               abbreviate(outcome.actual, 200));
}

static void judgeKnownFault(const Entry &entry, const Outcome &outcome,
                            const Environment &environment) {
  const Finding &stored = entry.stored.finding;
  Failure again = stored;
  again.outcome.verdict = Verdict::Inconclusive;
  if (outcome.isFinding())
    again.outcome = outcome;
  else
    FailureReducer(environment).reproduce(again);
  Kind kind = stored.outcome.kind;
  if (showsFix(again.outcome, again.subject))
    demote(*entry.result, Replayed::NotAsExpected,
           "fixed: the known fault no longer reproduces; change its EXPECT to "
           "pass");
  else if (!again.outcome.isFinding())
    demote(*entry.result, Replayed::NotCompared,
           "whether the known fault is still there cannot be told: " +
               again.outcome.describe());
  else if (kind != Kind::None && again.outcome.kind != kind &&
           !stored.isFlaky())
    demote(*entry.result, Replayed::NotAsExpected,
           "expected " + nameOf(kind) + ", but got " +
               again.outcome.describe());
}

static void judgeCheck(const Entry &entry, const Outcome &outcome,
                       const Environment &environment) {
  StringRef expects = entry.expects();
  if (expects == "known-fault")
    return judgeKnownFault(entry, outcome, environment);
  if (outcome.verdict ==
      (expects == "declined" ? Verdict::Declined : Verdict::Pass)) {
    if (expects == "unchanged" && outcome.changed)
      demote(*entry.result, Replayed::NotAsExpected,
             "expected no change, but there is one");
    return;
  }
  demote(*entry.result,
         outcome.verdict == Verdict::Inconclusive ? Replayed::NotCompared
                                                  : Replayed::NotAsExpected,
         "expected " + expects + ", but got " + outcome.describe());
}

static void replayAll(ArrayRef<Entry> entries, const Environment &environment,
                      unsigned jobs) {
  std::vector<Request> queue;
  for (auto [i, entry] : enumerate(entries)) {
    const Finding &finding = entry.stored.finding;
    Request request = recheck(finding);
    request.source = FileSource{{finding.file, finding.text}};
    request.id = i;
    request.wantsFreshWorker = true;
    if (!finding.subject.name().empty())
      queue.push_back(request);
    request.task = EvaluateTask{"main"};
    if (!entry.stored.header["RESULT"].empty())
      queue.push_back(request);
  }
  auto next = queue.begin();
  SandboxPool(environment, jobs)
      .run(
          [&] {
            return next == queue.end() ? std::nullopt : std::optional(*next++);
          },
          1,
          [&](Request &request, Result &result) {
            const Entry &entry = entries[request.id];
            if (result.outcome.verdict == Verdict::Unreadable)
              demote(*entry.result, Replayed::Unreadable,
                     result.outcome.reason);
            else if (std::holds_alternative<EvaluateTask>(request.task))
              judgeValue(entry, result.outcome);
            else
              judgeCheck(entry, result.outcome, environment);
            return true;
          });
}

/// Why `entry` cannot be replayed, if it cannot.
static std::string obstacle(const Entry &entry, const std::string &command) {
  const Header &header = entry.stored.header;
  if (!is_contained({"pass", "unchanged", "declined", "known-fault"},
                    entry.expects()))
    return "EXPECT must be pass, unchanged, declined or known-fault";
  if (!header["OPT"].empty() && command.empty())
    return "it was found with a tool, which --opt must name: " +
           header["OPT"].str();
  if (entry.stored.finding.subject.name().empty() && header["RESULT"].empty())
    return "it has no PIPELINE and no RESULT, so it expects nothing";
  return "";
}

/// Equal for cases that were found with the same options.
static std::string optionsOf(const Header &header) {
  std::string all;
  for (StringRef key : {"LEAKS", "LOWER-WITH", "FLOATS", "RTOL", "ATOL",
                        "ENGINE", "DRAW-WEIGHTS"})
    all += header[key].str() + "\n";
  // A model is checked only at its entry point.
  if (!header["ENGINE"].empty() || !header["DRAW-WEIGHTS"].empty())
    all += header["ENTRY"];
  return all;
}

std::vector<Replayed> replay(ArrayRef<std::string> files,
                             const std::string &command,
                             const Environment &environment, unsigned jobs) {
  std::vector<Replayed> results(files.size());
  // Cases that were found with the same options share their workers.
  std::map<std::string, std::vector<Entry>> groups;
  bool hasToolCase = false;
  for (auto [file, result] : zip(files, results)) {
    result.file = file;
    auto stored = readCase(file, environment);
    if (!stored) {
      demote(result, Replayed::Unreadable, toString(stored.takeError()));
      continue;
    }
    Entry entry{std::move(*stored), &result};
    const Header &header = entry.stored.header;
    hasToolCase |= !header["OPT"].empty();
    if (!command.empty() && !header["OPT"].empty())
      entry.stored.finding.subject.command = command;
    if (std::string why = obstacle(entry, command); !why.empty())
      demote(result, Replayed::Unreadable, file + ": error: " + why);
    else
      groups[optionsOf(header)].push_back(entry);
  }
  // Among cases of the tool, those of a pipeline are replayed as they are.
  if (!command.empty() && !hasToolCase)
    for (Replayed &result : results)
      demote(
          result, Replayed::Unreadable,
          result.file +
              ": error: --opt would not be run, since no case was found with a "
              "tool; to try one on it, use `assay check --opt`");
  else
    for (const auto &[options, entries] : groups)
      replayAll(entries, entries[0].stored.adjust(environment), jobs);
  return results;
}

} // namespace assay
