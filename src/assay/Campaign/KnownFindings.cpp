#include "assay/Campaign/KnownFindings.h"

namespace assay {

bool showsFix(const Outcome &outcome, const Subject &subject) {
  return outcome.verdict == Verdict::Pass ||
         (outcome.verdict == Verdict::Declined && !subject.isTool());
}

KnownFindings::KnownFindings(std::vector<Finding> findings,
                             const Environment &environment,
                             const ReduceOptions &options)
    : reducer(environment, options),
      diagnoser(environment, options.isInterrupted) {
  for (Finding &finding : findings)
    entries.push_back({std::move(finding)});
}

std::vector<Cause> KnownFindings::diagnose(Finding &finding,
                                           const Subject &subject) {
  Failure now = finding;
  // A command in a file is never run.
  if (now.subject.isTool())
    now.subject = subject;
  now.outcome.verdict = Verdict::Inconclusive;
  std::vector<Cause> causes;
  // What seldom fails cannot be shown to be fixed.
  if (finding.isFlaky())
    causes.emplace_back(finding.outcome, Variant{.isFlaky = true});
  if (reducer.reproduce(now)) {
    if (now.outcome.pass.empty())
      reducer.isolatePass(now);
    causes.push_back(diagnoser.diagnose(now));
    // A case that someone wrote may have more in it than its fault needs.
    if (!causes.back().blamesPattern() && !now.isFlaky() &&
        now.outcome.kind != Kind::Hang) {
      reducer.reduce(now);
      causes.push_back(diagnoser.diagnose(now));
    }
  }
  if (!causes.empty()) {
    finding.cause = causes.back().key();
    finding.pattern = shortNameOf(causes.back().variant.pattern);
  }
  return causes;
}

/// Whether it is worth finding out the cause of `finding`, to match `cause`.
static bool mayExplain(const Finding &finding, const Cause &cause,
                       const Subject &subject) {
  if (finding.subject.isTool())
    return subject.isTool();
  if (finding.outcome.pass == cause.signature.pass)
    return true;
  return !cause.variant.pattern.empty() && finding.outcome.kind != Kind::Hang &&
         Cause(finding.outcome, {}).hasSameSymptom(cause);
}

const Finding *KnownFindings::match(const Cause &cause,
                                    const Subject &subject) {
  for (auto &[finding, causes] : entries) {
    if (!mayExplain(finding, cause, subject))
      continue;
    if (!causes)
      causes = diagnose(finding, subject);
    for (const Cause &known : *causes)
      if (known.explains(cause))
        return &finding;
  }
  return nullptr;
}

std::vector<std::string>
KnownFindings::findFixed(llvm::function_ref<bool(const Finding &)> isTested) {
  std::vector<std::string> fixed;
  for (const Entry &entry : entries) {
    Failure again = entry.finding;
    again.outcome.verdict = Verdict::Inconclusive;
    if (isTested(entry.finding) && !entry.finding.isFlaky() &&
        !reducer.reproduce(again) && showsFix(again.outcome, again.subject))
      fixed.push_back(entry.finding.file);
  }
  return fixed;
}

} // namespace assay
