#include "assay/Prove/Agreement.h"

#include "assay/Check/Outputs.h"
#include "assay/Prove/Symbolic.h"
#include "assay/Terms/FloatTerm.h"

#include <cmath>

using namespace mlir;

namespace assay {

/// Whether a pass may turn `expected` into anything at all.
static bool isExcused(const Scalar &expected) {
  return !isSymbolic(*expected.datum) &&
         (expected.datum->taint & (Poison | Unstable));
}

/// Whether another run of the same program could give other bits.
static bool isOpen(const Scalar &scalar) {
  uint8_t taints = openTaints | (scalar.type.semantics ? 0 : OpenPayload);
  return scalar.datum->taint & taints;
}

static bool constantRefines(const Scalar &expected, const Scalar &actual) {
  if (actual.datum->isPoison())
    return false;
  bool areNaN = expected.type.semantics && std::isnan(expected.number()) &&
                std::isnan(actual.number());
  return expected.datum->isUndef() ||
         (!isOpen(actual) && (areNaN || expected.hasBitsOf(actual)));
}

static Term areSame(Term expected, Term actual, ScalarType type) {
  if (!type.semantics || !hasFloatTerms(*type.semantics))
    return expected.eq(actual);
  FloatTerm wanted = FloatTerm{expected, type.semantics}.withoutOpenNaN();
  FloatTerm got = FloatTerm{actual, type.semantics}.withoutOpenNaN();
  return wanted.bits.eq(got.bits) | (wanted.isNaN() & got.isNaN());
}

static Term refines(const Scalar &expected, const Scalar &actual,
                    TermGraph &graph) {
  if (isExcused(expected))
    return graph.truth(true);
  if (!isSymbolic(*expected.datum) && !isSymbolic(*actual.datum))
    return graph.truth(constantRefines(expected, actual));
  auto wanted = termsOf(*expected.datum, expected.type, graph);
  auto got = termsOf(*actual.datum, expected.type, graph);
  if (!wanted || !got)
    return {};
  Term isSame =
      graph.truth(!isSymbolic(*expected.datum) && expected.datum->isUndef());
  if (!isOpen(actual))
    isSame = isSame | areSame(wanted->bits, got->bits, expected.type);
  return wanted->isPoison | (~got->isPoison & isSame);
}

Term agreementOf(const Observation &expected, const Observation &actual,
                 TermGraph &graph) {
  Outputs wanted(expected), got(actual);
  Term all = graph.truth(!(actual.steeringTaints & openTaints));
  for (size_t output = 0; output < wanted.size(); ++output) {
    if (!wanted.isIn(got, output))
      continue;
    if (!wanted.hasFormOf(got, output))
      return graph.truth(false);
    for (auto [one, other] : llvm::zip(wanted[output], got[output])) {
      Term holds = refines(one, other, graph);
      if (holds.isNull())
        return {};
      all = all & holds;
    }
  }
  return all;
}

} // namespace assay
