#ifndef ASSAY_CAMPAIGN_PROFILELEARNER_H
#define ASSAY_CAMPAIGN_PROFILELEARNER_H

#include "assay/Execute/Environment.h"
#include "llvm/ADT/SmallBitVector.h"

namespace assay {

/// Leans whole programs towards the features on which a subject does something,
/// and away from those that it refuses.
class ProfileLearner {
public:
  /// It leaves alone the features that `start` has on or off for good.
  ProfileLearner(const Grammar &grammar, const Profile &start)
      : grammar(grammar), start(start), current(start) {}

  /// Counts a program. It is useful if the subject fired, and was judged.
  void add(const Result &result, bool isUseful);
  const Profile &profile() const { return current; }

private:
  struct Trial {
    /// By their positions in the grammar.
    llvm::SmallBitVector features;
    bool isUseful;
  };

  bool isFixed(unsigned feature) const;
  void widen();
  void lean(unsigned feature);

  const Grammar &grammar;
  Profile start, current;
  std::vector<Trial> trials;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_PROFILELEARNER_H
