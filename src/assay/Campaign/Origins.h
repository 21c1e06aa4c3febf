#ifndef ASSAY_CAMPAIGN_ORIGINS_H
#define ASSAY_CAMPAIGN_ORIGINS_H

#include "assay/Campaign/Dice.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace assay {

/// The kernel ops or the seeds from which cases are drawn, by their positions,
/// and how well each has done.
class Origins {
public:
  /// Seeds, of which nothing is known.
  explicit Origins(size_t count);
  /// Kernel ops. Those that the name of the `subject` speaks of go first.
  Origins(llvm::ArrayRef<std::string> ops, llvm::StringRef subject);

  bool empty() const { return all.empty(); }
  /// For case `index` of the campaign that has this `seed`.
  size_t pick(uint64_t index, uint64_t seed, Dice &dice) const;
  /// `reward` is how rare that was which the case made the subject do.
  void learn(size_t origin, bool isJudged, double reward);

private:
  struct Origin {
    size_t dialect = 0;
    uint64_t cases = 0, judged = 0;
    /// A running mean.
    double reward = 0;

    /// Whether its cases are mostly declined, undefined or without a result.
    bool isBarren() const { return cases >= 2 && 2 * judged < cases; }
  };
  struct Dialect {
    /// How many of its ops have had a case, and the sum of their rewards.
    double tried = 0, reward = 0;
  };

  double promiseOf(const Origin &origin) const;

  std::vector<Origin> all;
  std::vector<Dialect> dialects;
  /// Those that the subject's name speaks of, a list for each word.
  std::vector<std::vector<size_t>> named;
  uint64_t cases = 0;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_ORIGINS_H
