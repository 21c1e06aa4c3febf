#include "assay/Campaign/Learn.h"

#include "assay/Execute/Child.h"

namespace assay {

Job generatedJob(const Subject &subject, const Profile &profile, uint64_t seed,
                 uint64_t index) {
  Job job;
  job.subject = subject;
  job.usesChoices = true;
  job.profile = profile;
  job.seed = seed;
  job.index = index;
  return job;
}

unsigned batchSizeFor(const Subject &subject) {
  return subject.command.empty() ? 8 : 48;
}

namespace {
struct Trial {
  Features features;
  /// Whether the subject did something, and that could be judged.
  bool isUseful;
};
} // namespace

static std::vector<Trial> runTrials(const CampaignOptions &options,
                                    const Environment &environment,
                                    const Profile &profile) {
  constexpr uint64_t count = 288, mostHangs = 2;
  // Where the number of cases is not fixed, nothing repeats anyway.
  double deadline = options.cases == UINT64_MAX
                        ? steadySeconds() + options.seconds / 8
                        : INFINITY;
  std::vector<Trial> trials;
  uint64_t next = 0, hangs = 0;
  Pool(environment, options.jobs)
      .run(
          [&]() -> std::optional<Job> {
            if (next == count)
              return std::nullopt;
            return generatedJob(options.subject, profile, ~options.seed,
                                next++);
          },
          batchSizeFor(options.subject),
          [&](Job &, Result &result) {
            const Outcome &outcome = result.outcome;
            // A child that died has not said which features it had.
            if (result.ops > 0)
              trials.push_back(
                  {result.features,
                   outcome.isFinding() || (outcome.fired && outcome.compared)});
            hangs += outcome.kind == Kind::Hang;
            return hangs < mostHangs && steadySeconds() < deadline &&
                   !(options.isInterrupted && options.isInterrupted());
          });
  return trials;
}

static Profile lean(Profile profile, llvm::ArrayRef<Trial> trials) {
  for (unsigned feature = 0; feature < unsigned(Feature::Count); ++feature) {
    double seen[2] = {}, useful[2] = {};
    for (const Trial &trial : trials) {
      ++seen[trial.features[feature]];
      useful[trial.features[feature]] += trial.isUseful;
    }
    if (!seen[0] || !seen[1])
      continue;
    // Two proportions that differ by three standard errors, and by half.
    double without = useful[0] / seen[0], with = useful[1] / seen[1];
    double both = (useful[0] + useful[1]) / trials.size();
    if (std::abs(with - without) <=
        3 * std::sqrt(both * (1 - both) * (1 / seen[0] + 1 / seen[1])))
      continue;
    uint8_t &percent = profile.percent[feature];
    if (with > 1.5 * without)
      percent = std::max<uint8_t>(percent, without < with / 8 ? 97 : 80);
    else if (without > 1.5 * with)
      percent = std::min<uint8_t>(percent, with < without / 8 ? 3 : 15);
  }
  return profile;
}

Profile learnProfile(const CampaignOptions &options,
                     const Environment &environment) {
  Profile profile = Profile::general();
  std::vector<Trial> trials = runTrials(options, environment, profile);
  if (llvm::any_of(trials, std::mem_fn(&Trial::isUseful)))
    return lean(profile, trials);
  // Perhaps it wants what stock passes do not know.
  Profile wider = profile;
  for (uint8_t &percent : wider.percent)
    percent = std::max<uint8_t>(percent, 50);
  trials = runTrials(options, environment, wider);
  return llvm::any_of(trials, std::mem_fn(&Trial::isUseful))
             ? lean(wider, trials)
             : profile;
}

} // namespace assay
