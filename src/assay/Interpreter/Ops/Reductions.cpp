#include "assay/Interpreter/Ops/Reductions.h"

#include "assay/Interpreter/Semantics.h"
#include "llvm/ADT/StringSwitch.h"

#include <cmath>

using namespace mlir;

namespace assay {

Datum combine(Machine &machine, StringRef name, const Datum &lhs,
              const Datum &rhs, ScalarType type) {
  if (name.empty())
    return rhs;
  Lane lane{&machine, {&lhs, &rhs}, {type, type}, type, 2};
  lane.taint = lhs.taint | rhs.taint;
  return Semantics::global().findKernel(name)(lane);
}

StringRef combinerOf(arith::AtomicRMWKind kind) {
  using enum arith::AtomicRMWKind;
  static constexpr std::pair<arith::AtomicRMWKind, const char *> names[] = {
      {addf, "arith.addf"},       {addi, "arith.addi"},
      {andi, "arith.andi"},       {maximumf, "arith.maximumf"},
      {maxnumf, "arith.maxnumf"}, {maxs, "arith.maxsi"},
      {maxu, "arith.maxui"},      {minimumf, "arith.minimumf"},
      {minnumf, "arith.minnumf"}, {mins, "arith.minsi"},
      {minu, "arith.minui"},      {mulf, "arith.mulf"},
      {muli, "arith.muli"},       {ori, "arith.ori"},
      {xori, "arith.xori"}};
  for (auto [candidate, name] : names)
    if (candidate == kind)
      return name;
  return "";
}

OpenOrder::OpenOrder(StringRef combiner, Type type)
    : type(ScalarType::of(type)) {
  if (!isa<FloatType>(type))
    return;
  kind = llvm::StringSwitch<Kind>(combiner)
             .Case("arith.addf", Sum)
             .Case("arith.mulf", Product)
             .Cases({"arith.maximumf", "arith.minimumf", "arith.maxnumf",
                     "arith.minnumf"},
                    Exact)
             .Default(Unknown);
  most = kind == Product ? 1 : 0;
}

void OpenOrder::addTerm(const Datum &term) {
  if (kind == Exact)
    return;
  ++terms;
  double size = std::abs(term.real(type));
  if (kind == Sum)
    most += size;
  else if (size != 0)
    (size < 1 ? least : most) *= size;
}

void OpenOrder::taint(Datum &result) const {
  if (kind == Exact)
    return;
  const llvm::fltSemantics &semantics = *type.semantics;
  // Each term adds at most one rounding error: of the largest partial sum, or
  // of the product. All of them must stay within 1/16 of the tolerance.
  double allowed = std::exp2(0.5 * APFloat::semanticsPrecision(semantics)) / 16;
  bool roundsLittle =
      kind == Sum ? terms * most <= allowed * std::abs(result.real(type))
                  : terms <= allowed;
  bool staysInRange =
      most < std::exp2(APFloat::semanticsMaxExponent(semantics)) &&
      least > std::exp2(APFloat::semanticsMinExponent(semantics));
  result.taint |= kind != Unknown && roundsLittle && staysInRange
                      ? Inexact
                      : Inexact | Unstable;
}

std::optional<Datum> reduce(Machine &machine, StringRef combiner,
                            const Datum &vector, const Datum *start,
                            Type type) {
  ArrayRef<Datum> lanes = vector.aggregate().elements;
  if (!machine.spend(lanes.size()))
    return std::nullopt;
  ScalarType scalar = ScalarType::of(type);
  OpenOrder order(combiner, type);
  Datum result = start ? *start : lanes.consume_front();
  order.addTerm(result);
  for (const Datum &lane : lanes) {
    order.addTerm(lane);
    result = combine(machine, combiner, result, lane, scalar);
  }
  order.taint(result);
  return result;
}

} // namespace assay
