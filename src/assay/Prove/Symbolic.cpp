#include "assay/Prove/Symbolic.h"

#include "assay/Terms/FloatTerm.h"

using namespace mlir;

namespace assay {

namespace {
struct SymbolicScalar final : WideInteger {
  SymbolicScalar(APInt value, Symbolic terms)
      : WideInteger(std::move(value)), terms(terms) {}
  Symbolic terms;
};
} // namespace

Datum withTerms(const Datum &value, Symbolic terms) {
  return {value.bits, static_cast<uint8_t>(value.taint | symbolicTaint),
          new SymbolicScalar(value.integer(terms.bits.width()), terms)};
}

Datum withoutTerms(const Datum &value, unsigned width) {
  return Datum::ofInteger(value.integer(width), value.taint & ~symbolicTaint);
}

const Symbolic *attachedTerms(const Datum &value) {
  auto *scalar = isSymbolic(value)
                     ? dynamic_cast<const SymbolicScalar *>(value.object.get())
                     : nullptr;
  return scalar ? &scalar->terms : nullptr;
}

std::optional<Symbolic> termsOf(const Datum &value, ScalarType type,
                                TermGraph &graph) {
  if (isSymbolic(value)) {
    const Symbolic *terms = attachedTerms(value);
    if (!terms || terms->bits.width() != type.width)
      return std::nullopt;
    return *terms;
  }
  Term bits = graph.constant(value.integer(type.width));
  if ((value.taint & OpenPayload) && type.semantics &&
      hasFloatTerms(*type.semantics))
    bits = FloatTerm{bits, type.semantics}.withOpenNaN().bits;
  return Symbolic{bits, graph.truth(value.isPoison())};
}

void updateScalars(Datum &value, function_ref<void(Datum &)> visit) {
  if (!dynamic_cast<const Aggregate *>(value.object.get()))
    return visit(value);
  for (Datum &element : value.ownAggregate().elements)
    updateScalars(element, visit);
}

} // namespace assay
