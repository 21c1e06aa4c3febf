#ifndef ASSAY_CAMPAIGN_FINDING_H
#define ASSAY_CAMPAIGN_FINDING_H

#include "assay/Reduce/Reduce.h"
#include "assay/Support/Header.h"

#include <set>

namespace assay {

class Facts;

using OpSet = std::set<std::string>;

/// The names of the ops that tell causes apart: not the constants, terminators
/// and plumbing that carry a value to a result in any program.
OpSet tellingOps(mlir::ModuleOp module, const Facts &facts);
/// The same on the registry of the process.
OpSet tellingOps(mlir::ModuleOp module);

/// The failures of a finding that were reduced to the same rewrite and stack,
/// and those that were counted for them unreduced.
struct Variant {
  /// What the subject does to the reduced module: `-op`, `+op` and `~op what`.
  /// Where it makes nothing, the ops of that module.
  OpSet ops;
  /// Empty but for a crash.
  std::string stack;
  uint64_t firstCase = 0, count = 0;
  /// Whether other variants that have its cause join it.
  bool attracts = true;
  /// The rewrite pattern to blame, or `folding`. Empty if there is none.
  std::string pattern = {};
  bool isFlaky = false;
  /// If the IR is broken before any pattern applies, the kind and the reason of
  /// that. `ops` and `stack` are then of that too.
  Kind earlierKind = Kind::None;
  std::string earlierReason = {};
  /// Whether it shows only where two arguments are one buffer.
  bool needsAliasing = false;
  /// Whether the pattern has the rules of many ops in it. `ops` are then only
  /// those that it dropped.
  bool isBroad = false;
  /// Whether it gives or uses poison, as a wrong flag does and a wrong formula
  /// does not. If unset, that is read from the outcome.
  std::optional<bool> isPoison = {};
};

/// One cause, with its smallest known failure.
struct Finding : Failure {
  /// Sets `ops` and `opCount` from the text.
  void survey(const Environment &environment);
  void survey(const Environment &environment, mlir::MLIRContext &context);

  // A coarse likeness, by ops alone. Campaigns group by `cause`.
  /// Whether another failure has the same pass, kind and reason.
  bool isLike(const Outcome &other) const;
  /// Whether, besides, its module has all of this one's telling ops.
  bool explains(const Outcome &other, const OpSet &otherOps) const;
  /// Whether either of two reduced failures explains the other.
  bool hasSameCause(const Finding &other) const;

  /// A valid `.mlir` file, whose leading comments say the rest.
  std::string print(const Environment &environment, Header header = {}) const;
  /// A name that depends on the contents alone.
  std::string fileName() const;
  /// The command that shows it again, once it is stored at `path`.
  std::string command(llvm::StringRef path) const;

  OpSet ops;
  uint64_t opCount = 0;
  /// Where it is stored; in a summary, relative to the campaign's folder.
  std::string file;
  /// How many cases had this cause.
  uint64_t count = 0;
  bool isKnown = false;
  /// What the pipeline does to it, if that gives valid IR.
  std::string diff;

  /// A few cases that had this cause, from the very first, and that one's
  /// telling ops before it was reduced.
  std::vector<uint64_t> firstCases;
  OpSet firstOps;
  /// In the order of their first cases. Merging shards groups them again.
  std::vector<Variant> variants;
  /// The rewrite pattern to blame, or `folding`. Empty if there is none.
  std::string pattern = {};
  /// Equal for findings of one cause, in whichever campaign.
  std::string cause = {};
  /// What the subject makes of it, if that is invalid.
  std::string invalidIR = {};
};

/// A finding or a corpus case, as stored.
struct StoredCase {
  Header header;
  /// Its outcome has no kind if the header has none.
  Finding finding;

  /// `environment`, with the options that the header records.
  Environment adjust(Environment environment) const;
};

llvm::Expected<StoredCase> readCase(llvm::StringRef path,
                                    const Environment &environment);

/// The findings in `paths`, marked as known. Other cases there are left out. A
/// file that has been cut short is an error.
llvm::Expected<std::vector<Finding>>
readKnownFindings(llvm::ArrayRef<std::string> paths,
                  const Environment &environment);

/// Of the failures of one pass, kind and reason, this many are reduced even if
/// an earlier finding explains them: a large module has almost any ops.
inline constexpr size_t alwaysReduced = 3;

} // namespace assay

#endif // ASSAY_CAMPAIGN_FINDING_H
