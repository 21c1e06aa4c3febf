#ifndef ASSAY_PROVE_ATTEMPT_H
#define ASSAY_PROVE_ATTEMPT_H

#include "assay/Check/ModulePair.h"
#include "assay/Prove/Effort.h"

namespace assay {

class TermTable;

/// One try at showing that an entry point is refined on all inputs that have
/// the shapes of a `model`. This is what the ways of doing so share.
class Attempt {
public:
  Attempt(ModulePair &pair, const Entry &entry, Data model, uint64_t units)
      : pair(pair), entry(entry), model(std::move(model)), effort(units) {}

  /// Visits the scalars of `inputs` that a caller chooses, with the position of
  /// their argument.
  void forEachInput(
      Data &inputs,
      llvm::function_ref<void(size_t, ScalarType, Datum &)> visit) const;

  /// Has the oracle judge `inputs`, as it would drawn ones. Returns false, and
  /// gives up, if it finds a fault or cannot tell.
  bool replay(llvm::ArrayRef<Datum> inputs);
  /// Gives up, because the two sides were not seen to agree on `inputs`.
  bool refute(llvm::ArrayRef<Datum> inputs);
  /// Notes the first `reason`, and returns false.
  bool giveUp(const llvm::Twine &reason);

  Observation runOriginal(llvm::ArrayRef<Datum> inputs);
  Observation runTransformed(llvm::ArrayRef<Datum> inputs,
                             const Observation &expected);
  /// Whether a pass owes nothing on the inputs of this run of the original.
  static bool isExcused(const Observation &expected);
  /// Gives up if a run of the original, which need not have ended well, says
  /// nothing of other runs on its inputs.
  bool checkOriginal(const Observation &expected);
  /// Gives up unless the transformed side has ended as well as the original.
  bool checkTransformed(const Observation &expected, const Observation &actual);

  ModulePair &pair;
  const Entry &entry;
  const Data model;
  Effort effort;
  /// Whether the inputs include those that are poison.
  bool allowsPoison = false;

  /// A finding, or a run that the oracle could not settle.
  std::optional<Outcome> verdict;
  /// Why not all inputs were covered.
  std::string obstacle;
  /// Whether the original was defined on some input, and whether the oracle has
  /// seen the two agree on one.
  bool wasDefined = false, hasAgreed = false;
  bool sawAddress = false;

private:
  RunSetup setupFor(llvm::ArrayRef<Datum> inputs) const;
};

/// Runs every input, if they have at most 16 bits in all and the effort allows.
/// Returns whether that has covered them.
bool enumerateInputs(Attempt &attempt);

/// Covers the inputs path by path. Gives the ranges to which it had to keep the
/// arguments that steer, which are empty for none; or nothing, if it failed.
std::optional<std::string> searchPaths(Attempt &attempt,
                                       const TermTable &table);

} // namespace assay

#endif // ASSAY_PROVE_ATTEMPT_H
