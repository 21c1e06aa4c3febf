#include "assay/Campaign/Triage.h"

#include "assay/Support/Diff.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FileSystem.h"

using namespace mlir;

namespace assay {

static ReduceOptions budgetFor(const CampaignOptions &options) {
  ReduceOptions budget;
  budget.isInterrupted = options.isInterrupted;
  // A fixed number of cases must give fixed findings, so there it is attempts
  // that run out. A hundred ops seldom need a thousand.
  budget.attempts = options.subject.command.empty() ? 2500 : 400;
  budget.seconds = options.cases == UINT64_MAX ? 12 : 120;
  return budget;
}

Triage::Triage(const CampaignOptions &options, const Environment &environment,
               Summary &summary)
    : options(options), environment(environment), summary(summary),
      reducer(environment, budgetFor(options)) {}

llvm::Error Triage::readKnown() {
  return readKnownFindings(options.known, environment).moveInto(known);
}

static void addDiff(Finding &finding, const Environment &environment) {
  if (!finding.outcome.compared && finding.outcome.kind != Kind::Invariant)
    return;
  Job job = finding.job();
  job.wantsAfter = true;
  std::string after = Executor(environment).run(std::move(job)).after;
  if (!after.empty())
    finding.diff = diffLines(finding.text, after);
}

Finding *Triage::find(function_ref<bool(const Finding &)> matches) {
  for (std::vector<Finding> *list : {&summary.findings, &known})
    if (auto found = llvm::find_if(*list, matches); found != list->end())
      return &*found;
  return nullptr;
}

llvm::Error Triage::store(Finding &finding) {
  finding.file = "findings/" + finding.fileName();
  return writeFileAtomically(options.folder + "/" + finding.file,
                             finding.print(environment));
}

llvm::Expected<const Finding *> Triage::count(Finding &finding,
                                              const Finding &instance) {
  if (finding.firstCases.size() < alwaysReduced)
    finding.firstCases.push_back(instance.firstCases[0]);
  if (finding.count++ > 0)
    return nullptr;
  finding.firstOps = instance.firstOps;
  Finding first = finding;
  if (first.isKnown)
    first.text = withoutHeader(first.text);
  else
    addDiff(first, environment);
  if (auto error = store(first))
    return error;
  return &summary.findings.emplace_back(std::move(first));
}

llvm::Expected<const Finding *> Triage::add(const Job &job,
                                            const Outcome &outcome) {
  constexpr uint64_t usesPerContext = 1000;
  if (contextUses++ % usesPerContext == 0)
    context = environment.makeContext();
  auto made = makeCase(job, *context, environment.limits);
  if (!made)
    return made.takeError();
  Finding instance{
      {printIR(*made->module), {made->pipeline, job.subject.command}, outcome}};
  instance.firstOps = tellingOps(*made->module);
  instance.firstCases = {job.index};
  if (outcome.pass.empty())
    reducer.isolatePass(instance);

  const Outcome &blamed = instance.outcome;
  auto &[failures, reductions] =
      history[blamed.pass + " " + nameOf(blamed.kind).str() + " " +
              gistOf(blamed)];
  constexpr size_t mostReductions = 12;
  if (failures++ >= alwaysReduced) {
    Finding *cause = find([&](const Finding &f) {
      return f.explains(blamed, instance.firstOps);
    });
    if (!cause && reductions >= mostReductions)
      cause = find([&](const Finding &f) { return f.isLike(blamed); });
    if (cause)
      return count(*cause, instance);
  }
  ++reductions;

  // Stored as it is, in case the campaign is killed while it reduces.
  Finding unreduced = instance;
  std::string path = options.folder + "/findings/" + unreduced.fileName();
  bool wasThere = llvm::sys::fs::exists(path);
  if (auto error = store(unreduced))
    return error;
  if (Failure again = instance; reducer.reproduce(again)) {
    std::tie(instance.failures, instance.tries) =
        std::tie(again.failures, again.tries);
    reducer.reduce(instance, &job);
  } else {
    std::tie(instance.failures, instance.tries) = std::pair(1, again.tries + 1);
  }
  instance.survey(environment);
  Finding fresh = instance;
  fresh.firstCases.clear();
  Finding *cause =
      find([&](const Finding &f) { return f.hasSameCause(instance); });
  auto result = count(cause ? *cause : fresh, instance);
  if (result && !wasThere && (!*result || (*result)->file != unreduced.file))
    (void)llvm::sys::fs::remove(path);
  return result;
}

void Triage::findFixed() {
  auto isTested = [&](const Finding &finding) {
    if (!finding.subject.command.empty() || !options.subject.command.empty())
      return finding.subject.command == options.subject.command;
    return llvm::any_of(splitPipeline(options.subject.pipeline),
                        [&](const std::string &element) {
                          return PassText(element).name == finding.outcome.pass;
                        }) ||
           llvm::any_of(options.targets, [&](const std::string &name) {
             return llvm::is_contained(findTarget(name)->passes,
                                       finding.outcome.pass);
           });
  };
  for (const Finding &finding : known) {
    Failure again = finding;
    again.outcome.verdict = Verdict::Inconclusive;
    if (isTested(finding) && !reducer.reproduce(again))
      summary.fixed.push_back(finding.file);
  }
}

} // namespace assay
