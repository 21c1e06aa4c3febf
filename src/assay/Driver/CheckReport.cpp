#include "assay/Driver/CheckReport.h"

#include "assay/Driver/Invocation.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace assay {

/// Of an `Outcome` or a `FunctionOutcome`. Only a pass has any.
template <typename Checked>
static json::Value evidenceOf(const Checked &checked) {
  return checked.verdict == Verdict::Pass
             ? json::Value(nameOf(checked.evidence))
             : nullptr;
}

static json::Array toJson(ArrayRef<FunctionOutcome> functions) {
  json::Array all;
  for (const FunctionOutcome &function : functions)
    all.push_back(
        json::Object{{"name", asUTF8(function.name)},
                     {"verdict", nameOf(function.verdict)},
                     {"reason", asUTF8(function.reason)},
                     {"evidence", evidenceOf(function)},
                     {"evidence_note", asUTF8(function.evidenceNote)}});
  return all;
}

static json::Value toJson(const Chunk &chunk, const Outcome &outcome,
                          const Attribution &attribution) {
  return json::Object{{"file", asUTF8(chunk.file)},
                      {"line", chunk.firstLine},
                      {"verdict", nameOf(outcome.verdict)},
                      {"kind", outcome.isFinding()
                                   ? json::Value(nameOf(outcome.kind))
                                   : nullptr},
                      {"reason", asUTF8(outcome.reason)},
                      {"changed", outcome.changed},
                      {"known", attribution.isKnown},
                      {"pattern", asUTF8(attribution.pattern)},
                      {"pass", asUTF8(outcome.pass)},
                      {"inputs", asUTF8(outcome.inputs)},
                      {"expected", asUTF8(outcome.expected)},
                      {"actual", asUTF8(outcome.actual)},
                      {"details", asUTF8(outcome.details)},
                      {"evidence", evidenceOf(outcome)},
                      {"evidence_note", asUTF8(outcome.evidenceNote)},
                      {"functions", toJson(outcome.functions)}};
}

static void printLine(const FileCase &checked, const Outcome &outcome,
                      const Attribution &attribution) {
  outs() << checked.chunk.file;
  if (checked.isOneOfMany)
    outs() << ":" << checked.chunk.firstLine;
  outs() << ": ";
  if (outcome.isFinding())
    outs() << (attribution.isKnown ? "known finding: " : "finding: ");
  outs() << outcome.describe();
  if (outcome.verdict == Verdict::Pass && !outcome.changed)
    outs() << " (unchanged)";
  bool hasEvidenceToShow =
      outcome.evidence != Evidence::Sampled || !outcome.evidenceNote.empty();
  if (outcome.verdict == Verdict::Pass && hasEvidenceToShow)
    outs() << " (" << nameOf(outcome.evidence)
           << (outcome.evidenceNote.empty() ? "" : ": ") << outcome.evidenceNote
           << ")";
  if (!attribution.pattern.empty())
    outs() << "\n  pattern:  " << attribution.pattern;
  outs() << "\n";
}

void CheckReport::add(const FileCase &checked, const Outcome &outcome,
                      const Attribution &attribution) {
  knownFindings += attribution.isKnown;
  bool hasFired = outcome.changed || outcome.isFinding();
  bool isRefused = outcome.verdict == Verdict::Declined ||
                   outcome.why.code == Reason::UnreadableOutput;
  tally.add({.cases = 1,
             .fired = hasFired,
             .judged = hasFired && outcome.verdict != Verdict::Inconclusive,
             .refused = isRefused && !hasFired});
  ++counts[outcome.verdict];
  if (outcome.verdict == Verdict::Inconclusive)
    countReason(reasons, outcome.reason);
  if (outcome.verdict == Verdict::Unreadable)
    errs() << outcome.reason << "\n";
  if (printsJson)
    outs() << toJson(checked.chunk, outcome, attribution) << "\n";
  else if (outcome.verdict != Verdict::Unreadable)
    printLine(checked, outcome, attribution);
  outs().flush();
}

bool CheckReport::showsTooLittle(raw_ostream &stream) {
  using enum Verdict;
  if (counts[Pass] + knownFindings == 0)
    return true;
  if (tally.isHardlyJudged()) {
    stream << formatv(
        "warning: only {0} of the {1} modules that were touched were judged\n",
        tally.judged, tally.fired + tally.refused);
    return true;
  }
  if (isStrict && tally.fired == 0)
    stream << "warning: no module was changed\n";
  if (isStrict && hasRefusal && counts[Declined] == 0)
    stream << "warning: a module was declined by one of its pipelines\n";
  return isStrict && (tally.fired == 0 || hasRefusal ||
                      counts[Inconclusive] + counts[Declined] > 0);
}

int CheckReport::finish() {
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
  return showsTooLittle(stream) ? NothingCompared : Clean;
}

} // namespace assay
