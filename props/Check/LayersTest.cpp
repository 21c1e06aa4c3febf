// Layers of neural networks: a changed op is found, and a right transformation
// passes, however much either rounds.

#include "assay/Check/Oracle.h"
#include "assay/Check/Outputs.h"
#include "assay/Check/Side.h"
#include "props/Support/Testing.h"
#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <random>

using namespace assay;
using namespace assay::test;
using namespace mlir;

static const std::vector<std::string> layers = {
    "attention", "layer-norm", "softmax", "convolution", "lstm"};

static std::string readLayer(const std::string &name, StringRef type) {
  std::string text = readProjectFile("props/Check/layers/" + name + ".mlir.in");
  return llvm::join(llvm::split(text, 'T'), type);
}

/// Each text that has one op of `text` replaced by another of as many operands.
static std::vector<std::string> mutantsOf(const std::string &text) {
  const std::vector<StringRef> families[] = {
      {"arith.addf", "arith.subf", "arith.mulf", "arith.divf",
       "arith.maximumf"},
      {"math.exp", "math.tanh", "math.rsqrt", "arith.negf", "math.sqrt",
       "math.absf", "math.exp2"}};
  std::vector<std::string> mutants;
  for (const std::vector<StringRef> &family : families)
    for (StringRef op : family)
      for (size_t at = 0; (at = text.find(op, at + 1)) != std::string::npos;)
        for (StringRef other : family)
          if (other != op)
            mutants.push_back(std::string(text).replace(at, op.size(), other));
  return mutants;
}

/// The results on inputs that the check knows nothing of, between -1 and 1.
static std::vector<double> evaluate(ModuleOp module) {
  RefinementOptions options;
  Side side(oracle().semantics, module, module, options);
  auto function = *module.getOps<FunctionOpInterface>().begin();
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  Data inputs;
  for (Type type : function.getArgumentTypes()) {
    auto tensor = cast<ShapedType>(type);
    std::vector<Datum> elements(tensor.getNumElements());
    for (Datum &element : elements)
      element =
          Datum::ofFloat(std::ldexp(random(), -31) - 1, ScalarType::of(type));
    inputs.push_back(Datum::ofAggregate(tensor.getShape(), elements));
  }
  std::string problem;
  Observation seen = side.observe(*side.bridgeTo(function, function, problem),
                                  {inputs, options.fuel});
  REQUIRE_FALSE(seen.fault);
  Outputs outputs(seen);
  std::vector<double> numbers;
  for (size_t output = 0; output < outputs.size(); ++output)
    for (const Scalar &scalar : outputs[output])
      numbers.push_back(scalar.number());
  return numbers;
}

/// The largest error, relative to the largest result.
static double changeBetween(ArrayRef<double> original,
                            ArrayRef<double> changed) {
  double error = 0, size = 0;
  for (auto [wanted, got] : llvm::zip_equal(original, changed)) {
    error =
        std::isfinite(got) ? std::max(error, std::abs(wanted - got)) : INFINITY;
    size = std::max(size, std::abs(wanted));
  }
  return error / size;
}

TEST_CASE("one changed op in a layer is a finding") {
  std::string type = GENERATE("f32", "bf16"),
              layer = GENERATE(from_range(layers));
  std::string text = readLayer(layer, type);
  auto original = parse(text);
  std::vector<double> results = evaluate(*original);
  unsigned altering = 0, found = 0;
  for (const std::string &mutant : mutantsOf(text)) {
    auto changed = parse(mutant);
    double change = changeBetween(results, evaluate(*changed));
    Outcome outcome = oracle().compare(*original, *changed, {});
    altering += change > 0;
    found += change > 0 && outcome.isFinding();
    INFO(mutant << "changes the result by " << change);
    if (change > 0.01)
      CHECK(outcome.verdict != Verdict::Pass);
  }
  INFO(layer << " in " << type << ": " << found << " of " << altering);
  REQUIRE(altering >= 15);
  CHECK(found >= 0.9 * altering);
}

/// `text`, and a schedule that does `action` to each `%op` that `match` finds.
static std::string withSchedule(const std::string &text,
                                const std::string &match,
                                const std::string &action) {
  return text + R"(module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
      %all = transform.structured.match )" +
         match + R"( in %root : (!transform.any_op) -> !transform.any_op
      transform.foreach %all : !transform.any_op {
      ^bb0(%op: !transform.any_op):
        transform.sequence %op : !transform.any_op failures(suppress) {
        ^bb0(%one: !transform.any_op):
          )" +
         action + R"(
        }
      }
      transform.yield
    }
  })";
}

TEST_CASE("a layer that is fused, tiled, split or vectorized passes") {
  std::string type = GENERATE("f32", "bf16"),
              layer = GENERATE(from_range(layers));
  std::string text = readLayer(layer, type);
  const std::string any = "!transform.any_op",
                    structured = "interface{LinalgOp}";
  auto checkUnder = [&](const std::string &source,
                        const std::string &pipeline) {
    Outcome outcome = oracle().check(*parse(source), pipeline, {});
    INFO(source << "\n" << pipeline << "\n" << outcome.describe());
    CHECK(outcome.verdict == Verdict::Pass);
    CHECK(outcome.fired);
  };
  checkUnder(text, "linalg-generalize-named-ops,linalg-fuse-elementwise-ops");
  checkUnder(
      withSchedule(
          text, structured,
          "%t:2 = transform.structured.tile_using_for %one tile_sizes [3] : (" +
              any + ") -> (" + any + ", " + any + ")"),
      "transform-interpreter");
  std::string fourResults = " : (" + any + ") -> (" + any + ", " + any + ", " +
                            any + ", " + any + ")";
  std::string sums =
      R"(attributes{iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<reduction>]})";
  if (layer == "convolution")
    checkUnder(
        withSchedule(text, R"(ops{["linalg.conv_2d_nhwc_hwcf"]})",
                     "%t:4 = transform.structured.tile_reduction_using_for "
                     "%one by tile_sizes = [0, 0, 0, 0, 0, 0, 2]" +
                         fourResults),
        "transform-interpreter");
  else
    checkUnder(withSchedule(text,
                            StringRef(text).contains("matmul")
                                ? R"(ops{["linalg.matmul"]})"
                                : sums,
                            "%t:4 = transform.structured.split_reduction %one "
                            "{split_factor = 2}" +
                                fourResults),
               "transform-interpreter");
  std::string vectorize = withSchedule(
      text, R"(ops{["func.func"]})",
      "%t = transform.structured.vectorize_children_and_apply_patterns %one : "
      "(" +
          any + ") -> " + any);
  checkUnder(vectorize, "transform-interpreter");
  checkUnder(vectorize, "transform-interpreter,convert-vector-to-llvm");
}
