#include "assay/Campaign/KnownFindings.h"

namespace assay {

bool showsFix(const Outcome &outcome, const Subject &subject) {
  return outcome.verdict == Verdict::Pass ||
         (outcome.verdict == Verdict::Declined && !subject.isTool());
}

KnownFindings::KnownFindings(std::vector<Finding> findings,
                             const Environment &environment,
                             const ReduceOptions &options)
    : environment(environment), reducer(environment, options),
      diagnoser(environment, options.isInterrupted) {
  for (Finding &finding : findings)
    entries.push_back({std::move(finding)});
}

void KnownFindings::reduce(Entry &entry) {
  if (entry.traits || !entry.now)
    return;
  // Hangs and flaky failures would take seconds each.
  if (!entry.now->isFlaky() && entry.now->outcome.kind != Kind::Hang) {
    reducer.reduce(*entry.now);
    entry.causes->push_back(diagnoser.diagnose(*entry.now));
  }
  entry.traits.emplace(entry.finding, *entry.now, environment);
}

/// Whether the file of a finding still fails as it says. If it does not,
/// another fault has come over it, and that one is not known.
static bool failsAsStored(const Finding &stored, const Outcome &now,
                          const Cause &cause) {
  const Outcome &then = stored.outcome;
  // Its inputs are tried first. An older file may spell them differently.
  bool hasOtherInputs = now.inputs != then.inputs && !then.inputs.empty() &&
                        then.why.code != Reason::Unstated;
  bool hasOtherResult = now.inputs == then.inputs &&
                        now.expected == then.expected &&
                        now.actual != then.actual;
  bool givesOtherValues = then.kind == Kind::WrongResult &&
                          now.kind == then.kind &&
                          (hasOtherInputs || hasOtherResult);
  bool blamesOther = !stored.pattern.empty() &&
                     stored.pattern != shortNameOf(cause.variant.pattern);
  return stored.isFlaky() || cause.variant.isFlaky ||
         (symptomOf(then.kind) == symptomOf(now.kind) && !givesOtherValues &&
          !blamesOther);
}

void KnownFindings::diagnose(Entry &entry, const Subject &subject) {
  Finding &finding = entry.finding;
  std::vector<Cause> &causes = entry.causes.emplace();
  // What seldom fails cannot be shown to be fixed.
  if (finding.isFlaky())
    causes.emplace_back(finding.outcome, Variant{.isFlaky = true});
  Failure now = finding;
  // A command in a file is never run.
  if (now.subject.isTool())
    now.subject = subject;
  now.outcome.verdict = Verdict::Inconclusive;
  if (reducer.reproduce(now)) {
    if (now.outcome.pass.empty())
      reducer.isolatePass(now);
    Cause cause = diagnoser.diagnose(now);
    if (!failsAsStored(finding, now.outcome, cause))
      return;
    causes.push_back(std::move(cause));
    entry.now = std::move(now);
    // A case that someone wrote may have more in it than its fault needs.
    if (!causes.back().blamesPattern() || causes.back().variant.isBroad)
      reduce(entry);
  }
  if (!causes.empty()) {
    finding.cause = causes.back().key();
    finding.pattern = shortNameOf(causes.back().variant.pattern);
  }
}

/// Whether it is worth finding out the cause of `finding`, to match `cause`.
static bool mayExplain(const Finding &finding, const Cause &cause,
                       const Subject &subject) {
  if (finding.subject.isTool())
    return subject.isTool();
  if (finding.outcome.pass == cause.signature.pass)
    return true;
  return !cause.variant.pattern.empty() && finding.outcome.kind != Kind::Hang &&
         symptomOf(finding.outcome.kind) == symptomOf(cause.signature.kind);
}

const Finding *KnownFindings::match(const Cause &cause, const Subject &subject,
                                    const Traits *traits) {
  for (Entry &entry : entries) {
    if (!mayExplain(entry.finding, cause, subject))
      continue;
    if (!entry.causes)
      diagnose(entry, subject);
    if (llvm::none_of(*entry.causes, [&](const Cause &known) {
          return traits ? known.explains(cause) : known.probablyExplains(cause);
        }))
      continue;
    if (traits)
      reduce(entry);
    if (!traits || !entry.traits || entry.traits->fits(*traits))
      return &entry.finding;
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
