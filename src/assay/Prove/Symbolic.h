// Scalars that carry terms.

#ifndef ASSAY_PROVE_SYMBOLIC_H
#define ASSAY_PROVE_SYMBOLIC_H

#include "assay/Interpreter/Tracker.h"
#include "assay/Terms/TermGraph.h"

namespace assay {

/// What a scalar is on every input that takes the path of the run.
struct Symbolic {
  /// `bits` mean nothing where `isPoison` holds.
  Term bits, isPoison;
};

/// The scalar `value`, with the terms that it is one instance of.
Datum withTerms(const Datum &value, Symbolic terms);
/// The reverse: a scalar of `width` bits as one that depends on no input.
Datum withoutTerms(const Datum &value, unsigned width);

/// Null if `value` is not symbolic, or if it has lost its terms.
const Symbolic *attachedTerms(const Datum &value);
/// Those of a scalar of `type`, which are constants unless it is symbolic.
/// Nothing if it has lost them.
std::optional<Symbolic> termsOf(const Datum &value, ScalarType type,
                                TermGraph &graph);

/// The taints of a value that is only one of several that a program allows.
inline constexpr uint8_t openTaints = Inexact | Arbitrary | Unstable;

/// Visits the scalars of `value` in order, and lets `visit` change them.
void updateScalars(Datum &value, llvm::function_ref<void(Datum &)> visit);

} // namespace assay

#endif // ASSAY_PROVE_SYMBOLIC_H
