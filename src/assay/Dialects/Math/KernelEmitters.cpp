#include "assay/Dialects/Common/KernelElementwise.h"
#include "assay/Dialects/Common/Kernels.h"

using namespace mlir;

namespace assay::gen {

static void emitIntegerPower(KernelWriter &k) {
  Value base = k.pick(Want{holder::value, element::real});
  Value power = k.like(base, k.drawElement(element::integer));
  k.op().with({base, power}).giveLike(base);
}

static void emitSineAndCosine(KernelWriter &k) {
  Value angle = k.pick(Want{holder::value, element::real});
  k.op().with(angle).makeLike({angle, angle});
}

/// Two functions of one value, which can be computed at once.
static void emitPair(KernelWriter &k) {
  Value angle = k.pick(Want{holder::value, element::real});
  k.op("math.sin").with(angle).giveLike(angle);
  Value other = k.chance(25) ? k.like(angle) : angle;
  k.op("math.cos").with(other).giveLike(angle);
}

void addMathKernels(KernelRules &rules) {
  const char *approximated =
      "acos acosh asin asinh atan atanh cbrt cos cosh erf erfc exp exp2 expm1 "
      "log log10 log1p log2 rsqrt sin sinh tan tanh";
  rules.require(Feature::Math, "math");
  rules.require(Feature::ApproximateMath, "math", approximated);
  rules.require(Feature::ApproximateMath, "math",
                "atan2 powf fpowi sincos pair");
  addElementwise(
      rules, "math", {holder::value},
      {{approximated, 1, element::real},
       {"absf ceil floor round roundeven sqrt trunc", 1, element::real},
       {"atan2 copysign powf", 2, element::real},
       {"fma clampf", 3, element::real},
       {"isfinite isinf isnan isnormal", 1, element::real, true},
       {"absi ctlz ctpop cttz", 1, element::integer | element::index},
       {"ipowi", 2, element::integer}});
  rules.add("math", "fpowi", emitIntegerPower);
  rules.add("math", "sincos", emitSineAndCosine);
  rules.add("math", "pair", emitPair);
  rules.addFamily(
      "math",
      "exp exp2 expm1 log log2 log10 log1p arith.mulf arith.addf arith.subf");
  rules.addFamily("math", "powf fpowi sqrt rsqrt cbrt arith.mulf arith.divf");
  rules.addFamily("math",
                  "ceil floor round roundeven trunc absf copysign arith.negf "
                  "arith.fptosi");
  rules.addFamily("math", "fma arith.mulf arith.addf");
  rules.addFamily("math", "absi ctlz ctpop cttz ipowi arith.subi");
}

} // namespace assay::gen
