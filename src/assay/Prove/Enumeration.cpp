// Covers few inputs by running them all, which needs no terms.

#include "assay/Prove/Agreement.h"
#include "assay/Prove/Attempt.h"

using namespace mlir;

namespace assay {

static constexpr unsigned mostBits = 16;
/// Setting up both runs of one input, in units of effort.
static constexpr uint64_t costOfInput = 50;

/// Whether the two sides agree on `inputs`.
static bool cover(Attempt &attempt, ArrayRef<Datum> inputs, TermGraph &graph) {
  attempt.effort.spend(costOfInput);
  Observation expected = attempt.runOriginal(inputs);
  if (!attempt.checkOriginal(expected))
    return false;
  if (Attempt::isExcused(expected))
    return true;
  Observation actual = attempt.runTransformed(inputs, expected);
  if (!attempt.checkTransformed(expected, actual) ||
      !agreementOf(expected, actual, graph).isAlways())
    return attempt.refute(inputs);
  return attempt.hasAgreed || attempt.replay(inputs);
}

bool enumerateInputs(Attempt &attempt) {
  // Each scalar is a digit of the input's number. Its last value is poison.
  auto radixOf = [&](ScalarType type) {
    return (uint64_t(1) << std::min(type.width, mostBits + 1)) +
           attempt.allowsPoison;
  };
  Data inputs = attempt.model;
  uint64_t bits = 0, count = 1;
  attempt.forEachInput(inputs, [&](size_t, ScalarType type, Datum &) {
    bits += type.width;
    count = llvm::SaturatingMultiply(count, radixOf(type));
  });
  if (bits > mostBits || count > attempt.effort.left() / costOfInput / 2)
    return false;

  TermGraph graph;
  for (uint64_t number = 0; number < count; ++number) {
    uint64_t rest = number;
    bool hasPoison = false;
    attempt.forEachInput(inputs, [&](size_t, ScalarType type, Datum &value) {
      uint64_t digit = rest % radixOf(type);
      rest /= radixOf(type);
      value = digit >> type.width ? Datum::poison() : Datum{digit};
      hasPoison |= value.isPoison();
    });
    // The attempt that allows poison comes after the one that does not.
    if (hasPoison == attempt.allowsPoison && !cover(attempt, inputs, graph))
      return false;
  }
  return true;
}

} // namespace assay
