#ifndef ASSAY_CAMPAIGN_KNOWNFINDINGS_H
#define ASSAY_CAMPAIGN_KNOWNFINDINGS_H

#include "assay/Campaign/Diagnoser.h"
#include "assay/Campaign/Traits.h"
#include "assay/Reduce/FailureReducer.h"

namespace assay {

/// The findings of `--known`. One covers a failure only if it still reproduces,
/// and has the cause of that failure, reduced.
class KnownFindings {
public:
  KnownFindings(std::vector<Finding> findings, const Environment &environment,
                const ReduceOptions &options);

  bool empty() const { return entries.empty(); }
  /// The finding that covers a failure of `subject`; null if none does. If
  /// `traits` are given, its own must fit them too.
  const Finding *match(const Cause &cause, const Subject &subject,
                       const Traits *traits = nullptr);
  /// The files of those that `isTested` and that are now seen to be right. One
  /// that could not be judged is not among them.
  std::vector<std::string>
  findFixed(llvm::function_ref<bool(const Finding &)> isTested);

private:
  struct Entry {
    Finding finding;
    /// As it is stored, and reduced. Unset until they are needed.
    std::optional<std::vector<Cause>> causes = {};
    /// How it fails now, if it does. Once there are `traits`, it is reduced.
    std::optional<Failure> now = {};
    std::optional<Traits> traits = {};
  };

  void diagnose(Entry &entry, const Subject &subject);
  void reduce(Entry &entry);

  const Environment &environment;

  std::vector<Entry> entries;
  FailureReducer reducer;
  Diagnoser diagnoser;
};

/// Whether a failure that now gives `outcome` is fixed. A tool that fails may
/// simply be broken.
bool showsFix(const Outcome &outcome, const Subject &subject);

} // namespace assay

#endif // ASSAY_CAMPAIGN_KNOWNFINDINGS_H
