#include "assay/Campaign/WarmUp.h"

#include "assay/Execute/SandboxPool.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Clock.h"
#include "llvm/ADT/SmallBitVector.h"

namespace assay {
namespace {
struct Trial {
  /// By their positions in the grammar.
  llvm::SmallBitVector features;
  /// Whether the subject did something, and that could be judged.
  bool isUseful;
};
} // namespace

static Trial trialOf(const Result &result, const Grammar &grammar) {
  const Outcome &outcome = result.outcome;
  Trial trial{llvm::SmallBitVector(grammar.features().size()),
              outcome.isFinding() || (outcome.fired && outcome.compared)};
  for (unsigned feature = 0; feature < unsigned(Feature::Count); ++feature)
    trial.features[feature] = result.features[feature];
  for (const std::string &name : result.furtherFeatures)
    trial.features.set(*grammar.findFeature(name));
  return trial;
}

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
  SandboxPool(environment, options.jobs)
      .run(
          [&]() -> std::optional<Request> {
            if (next == count)
              return std::nullopt;
            return Request{ProgramSource{{~options.seed, next++}, profile},
                           CheckTask{loadSubject(options.subject)}};
          },
          paceOf(options.subject).batchSize,
          [&](Request &, Result &result) {
            // A child that died has not said which features it had.
            if (result.ops > 0)
              trials.push_back(trialOf(result, environment.tables->grammar()));
            hangs += result.outcome.kind == Kind::Hang;
            return hangs < mostHangs && steadySeconds() < deadline &&
                   !(options.isInterrupted && options.isInterrupted());
          });
  return trials;
}

static Profile lean(Profile profile, llvm::ArrayRef<Trial> trials,
                    const Grammar &grammar) {
  for (auto [feature, row] : llvm::enumerate(grammar.features())) {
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
    uint8_t percent = profile.chanceOf(grammar, feature);
    if (with > 1.5 * without)
      percent = std::max<uint8_t>(percent, without < with / 8 ? 97 : 80);
    else if (without > 1.5 * with)
      percent = std::min<uint8_t>(percent, with < without / 8 ? 3 : 15);
    profile.setByName(row.name, percent);
  }
  return profile;
}

Profile learnProfile(const CampaignOptions &options,
                     const Environment &environment) {
  const Grammar &grammar = environment.tables->grammar();
  Profile profile = Profile::general();
  std::vector<Trial> trials = runTrials(options, environment, profile);
  if (llvm::any_of(trials, std::mem_fn(&Trial::isUseful)))
    return lean(profile, trials, grammar);
  // Perhaps it wants what stock passes do not know.
  Profile wider = profile;
  for (const FeatureInfo &row : grammar.features())
    wider.setByName(row.name, std::max<uint8_t>(row.percent, 50));
  trials = runTrials(options, environment, wider);
  return llvm::any_of(trials, std::mem_fn(&Trial::isUseful))
             ? lean(wider, trials, grammar)
             : profile;
}

} // namespace assay
