// Each op of the tensor level against upstream's lowering, compiled, on
// generated kernels. Upstream has faults of its own (see docs/upstream.md), so
// one disagreement calls for more kernels, most of which must agree. A longer
// run, to read each disagreement:
//
//   ASSAY_KERNELS=40 ASSAY_OPS='^tosa' test-interpreter 'kernels*'

#include "assay/Check/Inputs.h"
#include "assay/Execute/Run.h"
#include "assay/Export/Close.h"
#include "assay/Generator/Kernel.h"
#include "assay/Interpreter/VectorScale.h"
#include "assay/Registry/Registry.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/WalkPatternRewriteDriver.h"
#include "props/Interpreter/Running.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/xxhash.h"

#include <cmath>
#include <iostream>

using namespace assay;
using namespace assay::test;
using namespace mlir;

namespace {
/// A kernel with a `main` that prints all that it gives, and what that is.
struct ClosedKernel {
  OwningOpRef<ModuleOp> module;
  Trace expected;
};
} // namespace

static std::optional<ClosedKernel> close(ModuleOp kernel, InputPlan plan,
                                         uint64_t seed) {
  auto functions = kernel.getOps<FunctionOpInterface>();
  auto entry = llvm::find_if(functions, [](FunctionOpInterface function) {
    return function.isPublic() && !function.isExternal();
  });
  if (entry == functions.end())
    return std::nullopt;
  Program program(builtInSemantics());
  Machine machine(program, {1'000'000});
  Data inputs;
  for (Type type : (*entry).getArgumentTypes()) {
    auto leaf = drawLeaf(machine, type, plan, seed, inputs.size());
    if (!leaf)
      return std::nullopt;
    inputs.push_back(*leaf);
  }
  Outcome call;
  call.entry = (*entry).getName();
  call.inputs = printInputs(*entry, inputs);
  OwningOpRef<ModuleOp> closed = kernel.clone();
  Data none;
  if (llvm::errorToBool(closeModule(builtInSemantics(), *closed, call, 1)) ||
      !machine.call(closed->lookupSymbol<FunctionOpInterface>("main"), {},
                    none) ||
      machine.steeringTaints)
    return std::nullopt;
  return ClosedKernel{std::move(closed), std::move(machine.trace)};
}

/// The kernel on the first inputs, from those of `seed` on, where it is
/// defined.
static std::optional<ClosedKernel> closeOnAny(ModuleOp kernel, uint64_t seed) {
  constexpr size_t commonPlans = 5;
  for (size_t i = 0; i < commonPlans; ++i)
    if (auto closed =
            close(kernel, inputPlans()[(seed + i) % commonPlans], seed))
      return closed;
  return std::nullopt;
}

/// Whether `printed` may stand for `expected`. The bits of a float are printed
/// after it, so only one whose rounding is open is judged by its digits.
static bool matches(const Trace::Event &expected, StringRef printed,
                    double scale) {
  const Datum &number = expected.number;
  if (number.taint & (Poison | Unstable | Arbitrary))
    return true;
  if (!expected.type.semantics)
    return number.taint || printed == std::to_string(number.index()) ||
           printed == std::to_string(number.bits) || expected.type.width > 64;
  double wanted = number.real(expected.type);
  double got = std::strtod(printed.str().c_str(), nullptr);
  if (!number.taint || !std::isfinite(wanted) || !std::isfinite(scale))
    return true;
  constexpr double units = 64, sixDigits = 1e-5;
  return std::abs(wanted - got) <=
         units * unitInLastPlace(scale, expected.type) + sixDigits * scale;
}

/// The largest float printed, by which open roundings are measured.
static double scaleOf(const Trace &trace) {
  double scale = 1;
  for (const Trace::Event &event : trace.events())
    if (event.type.semantics && !event.number.isPoison())
      scale = std::fmax(scale, std::abs(event.number.real(event.type)));
  return scale;
}

/// The first difference; empty if there is none.
static std::string compare(const Trace &expected, StringRef printed) {
  double scale = scaleOf(expected);
  for (auto [i, event] : llvm::enumerate(expected.events())) {
    if (!printed.consume_front(event.text))
      return "the text before number " + std::to_string(i);
    StringRef word = printed.substr(0, printed.find_first_of(", \n"));
    printed = printed.drop_front(word.size());
    if (!matches(event, word, scale))
      return "number " + std::to_string(i) + " is " + word.str() + ", not " +
             formatScalar(event.number, event.type);
  }
  return printed == expected.tail() ? "" : "the end";
}

/// Lowers the ops that upstream has patterns for, but no pass.
static void applyUpstreamRewrites(ModuleOp module) {
  module.getContext()->loadAllAvailableDialects();
  IRRewriter rewriter(module.getContext());
  module.walk([&](Operation *op) {
    rewriter.setInsertionPoint(op);
    if (auto pack = dyn_cast<linalg::PackOp>(op))
      (void)linalg::lowerPack(rewriter, pack);
    else if (auto unpack = dyn_cast<linalg::UnPackOp>(op))
      (void)linalg::lowerUnPack(rewriter, unpack);
    else if (auto softmax = dyn_cast<linalg::SoftmaxOp>(op))
      if (auto results = softmax.decomposeOperation(rewriter);
          succeeded(results) && op->getNumResults() > 0)
        rewriter.replaceOp(op, *results);
  });
  RewritePatternSet patterns(module.getContext());
  vector::populateVectorScanLoweringPatterns(patterns);
  walkAndApplyPatterns(module, std::move(patterns));
}

namespace {
struct Score {
  unsigned agreed = 0;
  std::vector<std::string> disagreements;
};
} // namespace

static Score scoreOp(const std::string &op, unsigned kernels) {
  Score score;
  for (uint64_t i = 0; i < kernels; ++i) {
    uint64_t seed = llvm::xxh3_64bits(op) + i;
    std::vector<uint8_t> bytes = Choices::fromSeed(seed);
    Choices choices(bytes);
    Generated kernel = generateKernel(registry().grammar(), context(), choices,
                                      Profile::general(), op);
    // This machine has no scalable vectors.
    auto closed = dependsOnVectorScale(*kernel.module)
                      ? std::nullopt
                      : closeOnAny(*kernel.module, seed);
    if (!closed)
      continue;
    // Upstream does not lower every kernel, and crashes on some.
    std::optional<std::string> printed = outputOfChild([&] {
      applyUpstreamRewrites(*closed->module);
      return !llvm::errorToBool(runFunction(registry(), *closed->module,
                                            {"main", RunOptions::Jit},
                                            llvm::nulls())
                                    .takeError());
    });
    if (!printed)
      continue;
    std::string difference = compare(closed->expected, *printed);
    score.agreed += difference.empty();
    if (!difference.empty())
      score.disagreements.push_back("// " + op + ": " + difference + "\n" +
                                    print(*closed->module) + "// -----\n");
  }
  return score;
}

TEST_CASE("kernels of the tensor level give the same under the JIT") {
  constexpr unsigned secondOpinions = 12;
  const char *count = std::getenv("ASSAY_KERNELS");
  const char *pattern = std::getenv("ASSAY_OPS");
  llvm::Regex wanted(
      pattern ? pattern : "^(tosa|linalg|tensor|vector|complex|llvm.intr)[.]");
  unsigned agreed = 0;
  for (const std::string &op :
       kernelOpsOf(registry().grammar(), Profile::general())) {
    if (!wanted.match(op))
      continue;
    Score score = scoreOp(op, count ? std::stoi(count) : 1);
    if (!count && !score.disagreements.empty())
      score = scoreOp(op, secondOpinions);
    agreed += score.agreed;
    std::string disagreements = llvm::join(score.disagreements, "");
    if (count)
      std::cout << "// " << op << " agreed " << score.agreed << " times\n"
                << disagreements;
    INFO(disagreements);
    CHECK(score.agreed >= 2 * score.disagreements.size());
  }
  CHECK(agreed >= (pattern ? 1 : 150));
}
