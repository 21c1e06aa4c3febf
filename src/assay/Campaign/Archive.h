#ifndef ASSAY_CAMPAIGN_ARCHIVE_H
#define ASSAY_CAMPAIGN_ARCHIVE_H

#include "assay/Campaign/Dice.h"
#include "assay/Execute/Feedback.h"

namespace assay {

/// A case that is kept to be mutated.
struct Specimen {
  std::string text;
  /// What it was run with. Empty for a tool.
  std::string pipeline;
  uint64_t ops = 0;
};

/// A few cases for each event. A parent is picked by its event first, so a rare
/// event gets as many mutants as a common one, and more.
class Archive {
public:
  /// Counts the `events` of a case, and keeps it for those to which it adds
  /// something. `specimen` may be null.
  void add(const Signals &events, const Signals &corners,
           const std::shared_ptr<const Specimen> &specimen, Dice &dice);
  /// Whether a case has an event, or a corner of one, that no other has had.
  bool isNews(const Signals &events, const Signals &corners) const;
  /// 1 for an event that has been seen once, and less for a commoner one.
  double rarityOf(const Signals &events) const;
  /// From now on `event` is of no interest.
  void retire(uint64_t event);

  /// Null if none is kept.
  const Specimen *pick(Dice &dice) const;
  /// The smallest case for each event.
  std::vector<const Specimen *> smallest() const;

private:
  struct Niche {
    uint64_t hits = 0;
    llvm::DenseSet<uint64_t> corners;
    /// The first is the smallest.
    std::vector<std::shared_ptr<const Specimen>> members;
    bool isRetired = false;
  };

  static void admit(Niche &niche,
                    const std::shared_ptr<const Specimen> &specimen,
                    bool hasNewCorner, Dice &dice);

  llvm::DenseMap<uint64_t, Niche> niches;
  /// The events that have members, in the order in which they got them.
  std::vector<uint64_t> inhabited;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_ARCHIVE_H
