// Data races between the iterations of a parallel op.

#ifndef ASSAY_DIALECTS_COMMON_RACES_H
#define ASSAY_DIALECTS_COMMON_RACES_H

#include "assay/Interpreter/Machine.h"

namespace assay::dialects {

/// Iterations run one after another, but may not depend on that. Two of them
/// race if one writes a byte that the other reads or writes, unless both
/// accesses are atomic. A race is undefined.
class RaceDetector {
public:
  RaceDetector(Machine &machine, mlir::Operation *loop)
      : machine(machine), loop(loop) {}

  /// Runs `iterations`, which calls `beginIteration` before each.
  bool run(llvm::function_ref<bool()> iterations);
  /// What is allocated from now on is the new iteration's own.
  void beginIteration();
  /// Ends the run as undefined, and returns false.
  bool race(const llvm::Twine &what, const Allocation *buffer = nullptr);

private:
  /// One bit for each byte of a word.
  struct Uses {
    uint8_t reads = 0, writes = 0, atomics = 0;
  };
  struct Word {
    /// The last iteration to use it, with its uses, and those of all before.
    uint64_t iteration = 0;
    Uses latest, earlier;
  };

  bool record(const MemoryAccess &access);
  bool conflicts(Word &word, Uses uses) const;

  Machine &machine;
  mlir::Operation *loop;
  uint64_t iteration = 0, firstOwnAllocation = 0;
  llvm::DenseMap<uint64_t, Word> words;
};

/// While this lives, accesses are atomic.
class AtomicScope {
public:
  explicit AtomicScope(Machine &machine);
  AtomicScope(const AtomicScope &) = delete;
  ~AtomicScope() { --depth; }

private:
  unsigned &depth;
};

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_RACES_H
