// The formulas for complex numbers, at the ends of the range of their parts.
// Drawn inputs seldom put several parts there at once.

#include "assay/Check/Oracle.h"
#include "props/Support/Testing.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>
#include <limits>

using namespace assay;
using namespace mlir;

namespace {

/// Where a sum, a product or a square of two parts underflows or overflows.
template <typename Float>
std::vector<Float> getScales() {
  using Limits = std::numeric_limits<Float>;
  return {
      Limits::denorm_min() * 4,        Limits::min() / 1024,     Limits::min(),
      std::sqrt(Limits::min()) / 1024, Limits::epsilon(),        1,
      1 / Limits::epsilon(),           std::sqrt(Limits::max()), Limits::max()};
}

template <typename Float>
std::string getComplexType() {
  return llvm::formatv("complex<f{0}>", 8 * sizeof(Float));
}

template <typename Float>
std::string spell(double real, double imaginary) {
  auto bits = [](double part) {
    return APFloat(static_cast<Float>(part)).bitcastToAPInt().getZExtValue();
  };
  return llvm::formatv("dense<({0:x}, {1:x})> : tensor<{2}>", bits(real),
                       bits(imaginary), getComplexType<Float>());
}

/// Lowers `op` on `arity` operands, and compares it on each of `inputs`.
void checkOn(ArrayRef<std::string> inputs, StringRef op, unsigned arity,
             StringRef type) {
  StringRef result =
      op == "abs" || op == "angle" ? type.split('<').second.drop_back() : type;
  std::string text =
      llvm::formatv("func.func @f(%x: {0}{1}) -> {2} {{\n"
                    "  %r = complex.{3} %x{4} : {0}\n"
                    "  return %r : {2}\n}",
                    type, arity == 2 ? ", %y: " + type.str() : "", result, op,
                    arity == 2 ? ", %y" : "");
  OwningOpRef<ModuleOp> before = test::parse(text), after = before->clone();
  REQUIRE(test::transform(*after, "assay-lower-to-llvm").succeeded);
  CheckOptions options;
  options.entry = "f";
  options.runs = 1;
  options.edgeRuns = 0;
  size_t passes = 0;
  for (const std::string &input : inputs) {
    options.inputs = "[" + input + "]";
    Outcome outcome = test::oracle().compare(*before, *after, options);
    INFO(op.str() << outcome.inputs << " is " << outcome.expected << ", not "
                  << outcome.actual);
    CHECK_FALSE(outcome.isFinding());
    passes += outcome.verdict == Verdict::Pass;
  }
  // The ops do not say what an overflow gives, so that is inconclusive.
  bool isBounded = llvm::is_contained(
      {"angle", "sign", "sqrt", "rsqrt", "log", "log1p", "tan", "tanh"}, op);
  INFO(op.str() << " on " << type.str());
  CHECK(passes >= (isBounded ? inputs.size() : inputs.size() / 2));
}

} // namespace

TEMPLATE_TEST_CASE("functions of a complex number are right at all scales", "",
                   float, double) {
  std::vector<std::string> inputs;
  for (double real : getScales<TestType>())
    for (double imaginary : getScales<TestType>())
      for (double sign : {0.9, -1.0})
        inputs.push_back(spell<TestType>(real * sign, imaginary * 0.7));
  for (StringRef op : {"abs", "angle", "sign", "sqrt", "rsqrt", "exp", "expm1",
                       "log", "log1p", "sin", "cos", "tan", "tanh"})
    checkOn(inputs, op, 1, getComplexType<TestType>());
}

TEMPLATE_TEST_CASE("functions of two complex numbers are right at all scales",
                   "", float, double) {
  std::vector<std::string> numbers, inputs;
  for (double scale : getScales<TestType>())
    for (auto [real, imaginary] : {std::pair(0.9, -0.6), {-0.3, 1}, {0, 0.7}})
      numbers.push_back(spell<TestType>(real * scale, imaginary * scale));
  for (const std::string &x : numbers)
    for (const std::string &y : numbers)
      inputs.push_back(llvm::formatv("{0}, {1}", x, y));
  for (StringRef op : {"mul", "div", "pow", "atan2"})
    checkOn(inputs, op, 2, getComplexType<TestType>());
}
