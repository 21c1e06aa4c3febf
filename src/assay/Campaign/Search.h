#ifndef ASSAY_CAMPAIGN_SEARCH_H
#define ASSAY_CAMPAIGN_SEARCH_H

#include "assay/Campaign/Archive.h"
#include "assay/Campaign/Campaign.h"
#include "assay/Campaign/DeadEnds.h"
#include "assay/Campaign/Leads.h"
#include "assay/Campaign/Origins.h"
#include "assay/Campaign/ProfileLearner.h"
#include "assay/Execute/CaseSource.h"

namespace assay {

/// A case, as the search has drawn it.
struct Draw {
  CaseSource source;
  std::string pipeline;
  /// The kernel op or the seed, if it comes straight from one.
  std::optional<size_t> origin = {};
};

/// Decides what to try next, from what the subject has done so far. The same
/// lessons in the same order give the same draws.
class Search {
public:
  /// `options` must outlive this.
  Search(const CampaignOptions &options, const Registry &registry);

  /// Case `index`. It is often a mutant of `favourite`, if that is not null.
  Draw draw(uint64_t index, const Specimen *favourite) const;
  /// The traits that case `index` had better not have.
  Signals avoidedIn(uint64_t index) const;
  void learn(uint64_t index, const Draw &drawn, const Answer &answer);

  /// The case as a specimen, if it has shown something new. Learns nothing.
  std::optional<Specimen> asNews(const Draw &drawn, const Answer &answer) const;
  /// The smallest case for each thing that the subject has been seen to do.
  std::vector<const Specimen *> corpus() const { return fired.smallest(); }

private:
  /// How many cases came from a source, and on how many the subject was judged.
  struct Yield {
    uint64_t cases = 0, useful = 0;
  };

  /// Whether the subject is meant to fold, so that a fold is its own doing.
  bool judgesFolds() const {
    return options.seeds.empty() && options.incidentalFolders.empty();
  }
  unsigned percentOfPrograms(uint64_t index) const;
  unsigned percentOfMutants(uint64_t index) const;
  const Specimen *pickParent(Dice &dice) const;
  Draw fromOrigin(size_t origin, uint64_t index, Dice &dice) const;
  Draw fromLead(const Lead &lead, uint64_t index, Dice &dice) const;
  Draw mutantOf(const Specimen &parent, uint64_t index, Dice &dice) const;
  std::string pipelineFor(const std::string &given, uint64_t index) const;
  /// Files a case that was compared, and gives its reward.
  double file(const Draw &drawn, const Answer &answer, Dice &dice);

  const CampaignOptions &options;
  const Facts &facts;
  bool mutates;
  /// What mutants must keep to.
  std::optional<Profile> limits;
  std::vector<std::string> kernelOps;
  Leads leads;
  Origins origins;
  DeadEnds deadEnds;
  ProfileLearner learner;
  Yield programs, others;
  /// By what the subject did, by the patterns that it tried and that have never
  /// fired, and by what it only folded.
  Archive fired, tried, folded;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_SEARCH_H
