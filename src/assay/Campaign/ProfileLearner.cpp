#include "assay/Campaign/ProfileLearner.h"

#include "assay/Generator/Grammar.h"

#include <cmath>

namespace assay {

bool ProfileLearner::isFixed(unsigned feature) const {
  const FeatureInfo &row = grammar.features()[feature];
  return start.chanceOf(grammar, feature) != row.percent ||
         llvm::is_contained(start.disabled, row.name);
}

void ProfileLearner::widen() {
  for (auto [feature, row] : llvm::enumerate(grammar.features()))
    if (!isFixed(feature))
      current.setByName(row.name, std::max<uint8_t>(row.percent, 50));
}

void ProfileLearner::lean(unsigned feature) {
  double seen[2] = {}, useful[2] = {};
  for (const Trial &trial : trials) {
    ++seen[trial.features[feature]];
    useful[trial.features[feature]] += trial.isUseful;
  }
  if (isFixed(feature) || !seen[0] || !seen[1])
    return;
  // Two proportions that differ by three standard errors, and by half.
  double without = useful[0] / seen[0], with = useful[1] / seen[1];
  double both = (useful[0] + useful[1]) / trials.size();
  if (std::abs(with - without) <=
      3 * std::sqrt(both * (1 - both) * (1 / seen[0] + 1 / seen[1])))
    return;
  uint8_t percent = current.chanceOf(grammar, feature);
  if (with > 1.5 * without)
    percent = std::max<uint8_t>(percent, without < with / 8 ? 97 : 80);
  else if (without > 1.5 * with)
    percent = std::min<uint8_t>(percent, with < without / 8 ? 3 : 15);
  current.setByName(grammar.features()[feature].name, percent);
}

void ProfileLearner::add(const Result &result, bool isUseful) {
  constexpr size_t firstLesson = 128, lastLesson = 2048;
  // A child that died has not said which features it had.
  if (result.ops == 0 || trials.size() == lastLesson)
    return;
  Trial &trial = trials.emplace_back(
      Trial{llvm::SmallBitVector(grammar.features().size()), isUseful});
  for (unsigned feature = 0; feature < unsigned(Feature::Count); ++feature)
    trial.features[feature] = result.features[feature];
  for (const std::string &name : result.furtherFeatures)
    trial.features.set(*grammar.findFeature(name));

  if (trials.size() < firstLesson || !llvm::isPowerOf2_64(trials.size()))
    return;
  if (llvm::any_of(trials, std::mem_fn(&Trial::isUseful))) {
    for (unsigned feature = 0; feature < grammar.features().size(); ++feature)
      lean(feature);
  } else if (trials.size() == firstLesson) {
    // Perhaps it wants what stock passes do not know.
    widen();
  } else if (trials.size() > 2 * firstLesson) {
    current = start;
  }
}

} // namespace assay
