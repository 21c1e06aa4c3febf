#include "assay/Driver/CheckReport.h"

#include "assay/Campaign/Summary.h"
#include "assay/Driver/Invocation.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace assay {

/// What a pass rests on. Every run is on drawn inputs.
static json::Value evidenceOf(Verdict verdict) {
  return verdict == Verdict::Pass ? json::Value("sampled") : nullptr;
}

static json::Array toJson(ArrayRef<FunctionOutcome> functions) {
  json::Array all;
  for (const FunctionOutcome &function : functions)
    all.push_back(json::Object{{"name", asUTF8(function.name)},
                               {"verdict", nameOf(function.verdict)},
                               {"reason", asUTF8(function.reason)},
                               {"evidence", evidenceOf(function.verdict)}});
  return all;
}

static json::Value toJson(const Chunk &chunk, const Outcome &outcome,
                          bool isKnown) {
  return json::Object{{"file", asUTF8(chunk.file)},
                      {"line", chunk.firstLine},
                      {"verdict", nameOf(outcome.verdict)},
                      {"kind", outcome.isFinding()
                                   ? json::Value(nameOf(outcome.kind))
                                   : nullptr},
                      {"reason", asUTF8(outcome.reason)},
                      {"changed", outcome.changed},
                      {"known", isKnown},
                      {"pass", asUTF8(outcome.pass)},
                      {"inputs", asUTF8(outcome.inputs)},
                      {"expected", asUTF8(outcome.expected)},
                      {"actual", asUTF8(outcome.actual)},
                      {"details", asUTF8(outcome.details)},
                      {"evidence", evidenceOf(outcome.verdict)},
                      {"functions", toJson(outcome.functions)}};
}

static void printLine(const FileCase &checked, const Outcome &outcome,
                      bool isKnown) {
  outs() << checked.chunk.file;
  if (checked.isOneOfMany)
    outs() << ":" << checked.chunk.firstLine;
  outs() << ": ";
  if (outcome.isFinding())
    outs() << (isKnown ? "known finding: " : "finding: ");
  outs() << outcome.describe();
  if (outcome.verdict == Verdict::Pass && !outcome.changed)
    outs() << " (unchanged)";
  outs() << "\n";
}

void CheckReport::add(const FileCase &checked, const Outcome &outcome,
                      bool isKnown) {
  knownFindings += isKnown;
  ++counts[outcome.verdict];
  if (outcome.verdict == Verdict::Inconclusive)
    countReason(reasons, outcome.reason);
  if (outcome.verdict == Verdict::Unreadable)
    errs() << outcome.reason << "\n";
  if (printsJson)
    outs() << toJson(checked.chunk, outcome, isKnown) << "\n";
  else if (outcome.verdict != Verdict::Unreadable)
    printLine(checked, outcome, isKnown);
  outs().flush();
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
  return counts[Pass] || knownFindings ? Clean : NothingCompared;
}

} // namespace assay
