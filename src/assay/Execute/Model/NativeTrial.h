#ifndef ASSAY_EXECUTE_MODEL_NATIVETRIAL_H
#define ASSAY_EXECUTE_MODEL_NATIVETRIAL_H

#include "assay/Execute/Model/NativeFunction.h"
#include "assay/Execute/Model/Spread.h"

namespace assay {

/// The compiled original on one input. It is run again, to measure its spread,
/// only once something differs.
class NativeTrial {
public:
  /// `perturbed` gives the original with its open roundings perturbed; null if
  /// that cannot be had.
  NativeTrial(const NativeFunction &original,
              std::function<const NativeFunction *()> perturbed, Arrays inputs,
              const FloatOptions &floats, mlir::MLIRContext *context);

  /// Runs `transformed` on the same inputs. Null stands for the original.
  Outcome judge(const NativeFunction *transformed);
  NativeSetup setupOfOthers() const;

  const Arrays inputs;
  const NativeRun expected;

private:
  /// All that a run shows. The numbers that it printed are the last array.
  struct Shown {
    Shown(NativeRun run, mlir::MLIRContext *context);
    /// The first array whose shape, or text around it, is not that of `other`.
    std::optional<size_t> findMisshapen(const Shown &other) const;

    Arrays arrays;
    std::string text;
  };
  struct Verdicts {
    Spread::Comparison worst;
    size_t output = 0;
    bool isTelling = false;
  };

  Verdicts compare(const Shown &actual) const;
  /// Takes in one more run of the original. False if it went another way.
  bool measure(const NativeFunction *function, const NativeSetup &setup,
               void (Spread::*add)(const Array &));
  /// Whether the original takes its way whatever unwritten memory holds.
  bool measureUndefined();
  /// Takes one more sample of the roundings. False if there are no more.
  bool measureRoundings(bool wantsBias);
  Outcome judgeValues(const Shown &actual);
  Outcome judgeDivergence(Outcome finding);
  Outcome describe(const Shown &actual, const Verdicts &verdicts) const;

  const NativeFunction &original;
  std::function<const NativeFunction *()> perturbed;
  FloatOptions floats;
  mlir::MLIRContext *context;
  Shown shown;
  std::vector<std::string> labels;
  std::vector<Spread> spreads;
  std::optional<bool> isDefined;
  unsigned samples = 0;
  bool hasBias = false, hasDiverged = false;
};

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_NATIVETRIAL_H
