#ifndef ASSAY_PROVE_PATHTRACKER_H
#define ASSAY_PROVE_PATHTRACKER_H

#include "assay/Prove/TermMemory.h"
#include "assay/Terms/TermTable.h"

namespace assay {

/// What one run has shown about all inputs that go its way.
struct Path {
  /// A condition on the inputs, which the run has met.
  struct Condition {
    Term holds;
    /// If not, the other inputs are undefined, and need no path of their own.
    bool steers;
  };

  /// The inputs that go this way, and are defined as far as the run was.
  Term inputs(TermGraph &graph) const;
  /// The inputs that go this way as long as they are defined, and for which
  /// `rest` holds if they are so to the end.
  Term inputsIfDefined(Term rest) const;

  /// In the order of the run.
  std::vector<Condition> conditions;
  /// Whether the run broke its last condition, and so ended as undefined.
  bool endsUndefined = false;
  /// For each float term, the `TermLane::freedoms` that all ops which gave it
  /// had, and those that any had.
  struct Freedoms {
    unsigned ofAll, ofAny;
  };
  llvm::DenseMap<uint32_t, Freedoms> freedoms;
  /// Whether a value with `openTaints` has gone into a term, which has only
  /// one.
  bool fixesOpenValue = false;
  /// Why the terms say nothing, if they do not.
  std::string obstacle;
};

/// Records the `Path` of the run that this thread makes while it lives.
class PathTracker final : public Tracker {
public:
  PathTracker(const TermTable &table, TermGraph &graph, Path &path);
  PathTracker(const PathTracker &) = delete;
  ~PathTracker() override;

  bool run(const Step &step, mlir::Operation *op, Frame &frame) override;
  Datum compute(Kernel kernel, const Lane &lane) override;
  void resize(const Datum &source, Datum &result, unsigned width,
              bool isSigned) override;
  void pin(const Datum &value) override;
  Datum pinCase(const Datum &value, llvm::ArrayRef<llvm::APInt> cases) override;
  void stored(uint64_t address, const Format &format,
              const Datum &value) override {
    memory.store(address, format, value);
  }
  void loaded(uint64_t address, const Format &format, Datum &value) override {
    memory.load(address, format, value);
  }
  void copied(uint64_t to, uint64_t from, uint64_t size) override {
    memory.copy(to, from, size);
  }

private:
  /// What must be done to the operands of an op before it runs.
  struct Guard {
    /// Its semantics read these, so they lose their terms.
    Slots pinned;
    /// Its semantics may ask whether these are poison, and then do no more.
    Slots pinnedIfPoison;
    /// It has no term, so these must not be symbolic.
    Slots forbidden;
    bool mayRun = true;
  };

  Guard guardFor(mlir::Operation *op, Frame &frame) const;
  void apply(const Guard &guard, Frame &frame);
  std::optional<TermLane> readOperands(Kernel kernel, const Lane &lane);
  void require(Term condition, bool steers);
  /// Gives up, at the op that is running.
  void lackTerm();

  const TermTable &table;
  TermGraph &graph;
  Path &path;
  TermMemory memory;
  llvm::DenseMap<mlir::Operation *, Guard> guards;
  llvm::DenseSet<uint32_t> required;
  mlir::Operation *current = nullptr;
};

/// The obstacle when a symbolic scalar turns up without its terms.
inline constexpr llvm::StringLiteral lostTerm =
    "the bits of a value are regrouped in a way that has no term";

} // namespace assay

#endif // ASSAY_PROVE_PATHTRACKER_H
