#include "assay/Campaign/Triage.h"

#include "assay/Support/Diff.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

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

/// A cause that a sixteenth of the cases miss is rare enough for each of its
/// failures to be reduced: under six, on average.
static uint64_t openingOf(const CampaignOptions &options) {
  if (options.cases == UINT64_MAX || options.stopsAtFirst)
    return UINT64_MAX;
  return std::clamp<uint64_t>(options.cases / 16, 256, 8192);
}

Triage::Triage(const CampaignOptions &options, const Environment &environment)
    : opening(openingOf(options)), options(options), environment(environment),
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

static std::string pathOf(const Finding &finding) {
  return "findings/" + finding.fileName();
}

llvm::Error Triage::store(const Finding &finding) {
  return writeFileAtomically(options.folder + "/" + pathOf(finding),
                             finding.print(environment));
}

llvm::Expected<Finding> Triage::makeInstance(const Job &job,
                                             const Outcome &outcome) {
  constexpr uint64_t usesPerContext = 1000;
  if (contextUses++ % usesPerContext == 0)
    context = environment.makeContext();
  auto made = makeCase(job, *context, environment.limits);
  if (!made)
    return made.takeError();
  std::string text = printIR(*made->module);
  Finding instance{{text, {made->pipeline, job.subject.command}, outcome}};
  instance.ops = tellingOps(*made->module);
  if (outcome.pass.empty())
    reducer.isolatePass(instance);
  if (instance.text != text)
    instance.survey(environment);
  instance.firstOps = instance.ops;
  return instance;
}

Causes::Place Triage::placeReduced(const Finding &instance, uint64_t index) {
  auto same = llvm::find_if(known, [&](const Finding &finding) {
    return finding.hasSameCause(instance);
  });
  Finding first = same == known.end() ? instance : *same;
  if (first.isKnown)
    first.text = withoutHeader(first.text);
  first.firstOps = instance.firstOps;
  first.file = pathOf(first);
  // A variant with few ops has the cause of almost any, so one that has joined
  // a finding must not bring others in. After the opening a shard cannot tell
  // whether it has, and only one with no ops is taken to.
  Variant variant = variantOf(instance, index);
  variant.attracts = !causes.findSameCause(instance, opening) &&
                     (index < opening || !instance.ops.empty());
  return causes.add(std::move(variant), first);
}

bool Triage::isWorthReducing(History &history, uint64_t index) const {
  constexpr uint64_t mostReductions = 12,
                     spare = mostReductions - alwaysReduced;
  if (index < opening)
    return history.unexplained++ < spare;
  if (history.unexplained <= spare)
    return true;
  // About as many again, of the failures that the opening makes likely.
  uint64_t oneIn =
      1 + history.unexplained * (options.cases / opening) / mostReductions;
  return llvm::xxh3_64bits(std::to_string(index)) % oneIn == 0;
}

Causes::Place Triage::placeUnreduced(const Finding &instance, uint64_t index) {
  History &history = histories[messageOf(instance.outcome)];
  if (index < opening && history.failures++ < alwaysReduced)
    return {};
  if (Causes::Place place = causes.findExplaining(instance, opening))
    return place;
  // Known findings spare no failure. Others would be reduced in its stead, and
  // so the campaign that gave those findings would give new ones.
  return isWorthReducing(history, index) ? Causes::Place()
                                         : causes.findFirst(instance.outcome);
}

void Triage::reduce(Finding &instance, const Job &job) {
  Failure again = instance;
  if (reducer.reproduce(again)) {
    std::tie(instance.failures, instance.tries) =
        std::tie(again.failures, again.tries);
    reducer.reduce(instance, &job);
  } else {
    std::tie(instance.failures, instance.tries) = std::pair(1, again.tries + 1);
  }
  instance.survey(environment);
}

llvm::Expected<const Finding *> Triage::count(Causes::Place place) {
  Finding &finding = *place.finding;
  place.countCases(1);
  if (finding.count > 1)
    return nullptr;
  if (!finding.isKnown)
    addDiff(finding, environment);
  if (auto error = store(finding))
    return error;
  return &finding;
}

llvm::Expected<const Finding *>
Triage::add(const Job &job, const Outcome &outcome,
            function_ref<llvm::Error()> catchUp) {
  auto instance = makeInstance(job, outcome);
  if (!instance)
    return instance.takeError();
  Causes::Place place =
      catchUp ? Causes::Place() : placeUnreduced(*instance, job.index);
  if (place)
    return count(place);

  // Stored as it is, in case the campaign is killed meanwhile.
  std::string file = pathOf(*instance), path = options.folder + "/" + file;
  bool wasThere = llvm::sys::fs::exists(path);
  if (auto error = store(*instance))
    return error;
  if (catchUp) {
    if (auto error = catchUp())
      return error;
    place = placeUnreduced(*instance, job.index);
  }
  if (!place) {
    reduce(*instance, job);
    place = placeReduced(*instance, job.index);
  }
  auto result = count(place);
  if (result && !wasThere && place.finding->file != file)
    (void)llvm::sys::fs::remove(path);
  return result;
}

llvm::Error Triage::addForeign(const Job &job, const Outcome &outcome) {
  auto instance = makeInstance(job, outcome);
  if (!instance)
    return instance.takeError();
  if (!placeUnreduced(*instance, job.index)) {
    reduce(*instance, job);
    placeReduced(*instance, job.index);
  }
  return llvm::Error::success();
}

std::vector<std::string> Triage::findFixed() {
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
  std::vector<std::string> fixed;
  for (const Finding &finding : known) {
    Failure again = finding;
    again.outcome.verdict = Verdict::Inconclusive;
    if (isTested(finding) && !reducer.reproduce(again))
      fixed.push_back(finding.file);
  }
  return fixed;
}

} // namespace assay
