#ifndef ASSAY_CHECK_OUTPUTS_H
#define ASSAY_CHECK_OUTPUTS_H

#include "assay/Check/Observation.h"

namespace assay {

/// One scalar that a run shows.
struct Scalar {
  /// A float's value, or an integer's as signed.
  double number() const;
  bool hasBitsOf(const Scalar &other) const;

  const Datum *datum;
  ScalarType type;
};

/// Where a scalar is: in which output, and how far in.
struct Place {
  size_t output, position;
};

/// An observation as lists of scalars: one for each item, then the trace. It
/// borrows the observation.
class Outputs {
public:
  explicit Outputs(const Observation &seen);

  size_t size() const { return starts.size() - 1; }
  llvm::ArrayRef<Scalar> operator[](size_t output) const {
    return llvm::ArrayRef(scalars).slice(starts[output],
                                         starts[output + 1] - starts[output]);
  }
  const Scalar &operator[](Place place) const {
    return scalars[starts[place.output] + place.position];
  }

  bool isTrace(size_t output) const { return output + 1 == size(); }
  /// Whether both runs have this output.
  bool isIn(const Outputs &other, size_t output) const;
  /// Whether the scalars of `output` correspond: it has the same shape, or the
  /// same text around them.
  bool hasFormOf(const Outputs &other, size_t output) const;
  /// Where the traces part in their text.
  size_t firstDifferingEvent(const Outputs &other) const;

  /// `result 0`, and so on.
  std::string labelOf(size_t output) const;
  /// The output, or enough of it to show that place.
  std::string show(Place place) const;
  /// `[1, 2]`; empty for a scalar, and for the trace.
  std::string indexOf(Place place) const;

  const Observation &seen;

private:
  llvm::SmallVector<Scalar, 64> scalars;
  llvm::SmallVector<size_t, 16> starts;
};

} // namespace assay

#endif // ASSAY_CHECK_OUTPUTS_H
