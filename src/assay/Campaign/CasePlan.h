#ifndef ASSAY_CAMPAIGN_CASEPLAN_H
#define ASSAY_CAMPAIGN_CASEPLAN_H

#include "assay/Campaign/Search.h"
#include "assay/Execute/Request.h"

#include <deque>

namespace assay {

/// Which case has which number, and which shard counts it.
///
/// A fixed number of cases must not depend on jobs or shards, and yet follow
/// what the subject does. So case `i` is drawn from the results up to
/// `i - lanes` only. Every shard runs a *warm-up*, from which the search
/// learns. After that, each lane is a lineage that climbs on its own.
///
/// If the number is not fixed, the warm-up never ends and is not shared.
class CasePlan {
public:
  CasePlan(const CampaignOptions &options, const Environment &environment);

  /// One for each target, or one for the subject, with nothing counted.
  const std::vector<Tally> &emptyTallies() const { return tallies; }
  size_t tallyOf(uint64_t index) const { return index % tallies.size(); }

  /// The next case that this shard runs. Its id is its number.
  std::optional<Request> next();
  /// Takes the answers, in the order of `next`.
  void record(Answer answer);
  /// Whether every case that this shard runs has its answer.
  bool isDone() const { return outstanding == 0 && nextIndex >= options.cases; }
  /// How many requests may lack their answer.
  size_t window() const;

  bool isCounted(uint64_t index) const;
  /// Whether later cases of every shard may depend on this one.
  bool isInWarmUp(uint64_t index) const { return index < warmUp; }
  /// Null for the targets, which have profiles of their own.
  const Search *search() const { return guide ? &*guide : nullptr; }

private:
  struct Running {
    uint64_t index;
    Draw drawn;
    std::optional<Answer> answer = {};
  };

  bool isShared() const { return warmUp != UINT64_MAX; }
  /// By how many cases learning is behind drawing.
  uint64_t lag() const;
  /// Moves `nextIndex` on to a case that this shard runs.
  void skipOthers();
  /// Learns from the cases on which case `index` may depend.
  void catchUp(uint64_t index);
  /// Whether the solver is asked about a case, should the subject fire on it.
  bool mayProve(uint64_t index, const Draw &drawn) const;
  Request searchedCase(uint64_t index);
  Request targetCase(uint64_t index) const;

  const CampaignOptions &options;
  std::vector<Tally> tallies;
  /// The target whose profile a pipeline of the user's has.
  std::optional<Profile> profile;
  std::optional<Search> guide;
  uint64_t warmUp, nextIndex = 0, outstanding = 0;
  /// Those that have not been learnt from, and how many have an answer.
  std::deque<Running> running;
  size_t answered = 0;
  /// For each lane, the latest case that showed something new.
  std::vector<std::optional<Specimen>> favourites;
  /// For each lane, the first case that may be given to the solver.
  std::vector<uint64_t> nextProofs;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_CASEPLAN_H
