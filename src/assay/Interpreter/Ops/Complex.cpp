// The basic ops of `complex`. A number is a pair of floats.

#include "assay/Interpreter/Ops/Ops.h"

#include <complex>

namespace assay {

using Complex = std::complex<double>;

static const Datum &part(const Lane &lane, unsigned operand, unsigned which) {
  return lane.operands[operand]->aggregate().elements[which];
}

static Datum create(const Lane &lane) {
  return Datum::ofFields({*lane.operands[0], *lane.operands[1]});
}

template <unsigned Which>
static Datum project(const Lane &lane) {
  return part(lane, 0, Which);
}

template <typename Operator, uint8_t Extra>
static Datum binary(const Lane &lane) {
  uint8_t taint = Extra;
  auto read = [&](unsigned i) {
    taint |= part(lane, i, 0).taint | part(lane, i, 1).taint;
    return Complex(part(lane, i, 0).real(lane.types[i]),
                   part(lane, i, 1).real(lane.types[i]));
  };
  Complex lhs = read(0), result = Operator()(lhs, read(1));
  return Datum::ofFields(
      {Datum::ofFloat(result.real(), lane.resultType, taint),
       Datum::ofFloat(result.imag(), lane.resultType, taint)});
}

void addComplexOps(Semantics &table) {
  table.add({"complex.create"}, create);
  table.add({"complex.re"}, project<0>);
  table.add({"complex.im"}, project<1>);
  table.add({"complex.add"}, binary<std::plus<>, 0>);
  table.add({"complex.sub"}, binary<std::minus<>, 0>);
  // Lowerings differ in their formulas, and so in what cancels.
  table.add({"complex.mul"}, binary<std::multiplies<>, Inexact | Unstable>);
  table.add({"complex.div"}, binary<std::divides<>, Inexact | Unstable>);
}

} // namespace assay
