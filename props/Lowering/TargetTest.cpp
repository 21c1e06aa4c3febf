// Generated programs through the whole pass.

#include "assay/Targets/LoweringRoutes.h"
#include "assay/Targets/Targets.h"
#include "mlir/Pass/Pass.h"
#include "props/Support/TargetProperty.h"
#include "props/Support/Testing.h"

using namespace mlir;
using namespace assay;
using namespace assay::test;

TEST_CASE("lowering keeps the meaning of generated programs") {
  // About one in 8 has something that must be declined. A module does not
  // count as compared either if one of its dozen kernels is always undefined.
  checkTarget(loweringTarget(), 100, 0.7, 0.8);
}

TEST_CASE("a narrow index and aligned vectors keep every invariant") {
  // Indices wrap sooner and vectors need not be aligned, so results may differ;
  // the invariants are checked before any run.
  Target target = loweringTarget();
  CheckOptions options;
  options.invariants = target.invariants;
  options.runs = 0;
  unsigned lowered = 0;
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Case drawn = drawCase(context(), target, Choices::fromSeed(seed));
    Outcome outcome = check(
        *drawn.module,
        "assay-lower-to-llvm{index-bitwidth=32 use-vector-alignment=true}",
        options);
    INFO(outcome.describe() << "\n" << print(*drawn.module));
    CHECK(outcome.kind != Kind::Invariant);
    CHECK(outcome.kind != Kind::InvalidIR);
    lowered += outcome.changed;
  }
  CHECK(lowered > 25);
}

TEST_CASE("an ABI that differs from upstream's is noticed") {
  auto broken = [](const std::string &lowered) {
    return listBrokenInvariants(
        loweringTarget(), "assay-lower-to-llvm", R"(
      func.func private @f(si8 {llvm.signext}) attributes {CConv = #llvm.cconv<fastcc>})",
        "llvm.func " + lowered + R"( attributes {sym_visibility = "private"})");
  };
  CHECK(broken("fastcc @f(i8 {llvm.signext})").empty());
  for (const char *wrong : {"@f(i8 {llvm.signext})", "fastcc @f(i8)",
                            "fastcc @f(i32 {llvm.signext})",
                            "extern_weak fastcc @f(i8 {llvm.signext})"})
    CHECK(broken(wrong) == "abi-is-upstreams\n");
}

namespace {
/// Swaps the operands of each subtraction, and says how many threads it had.
struct SlipsPass : PassWrapper<SlipsPass, OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(SlipsPass)

  StringRef getArgument() const override { return "slips"; }
  void runOnOperation() override {
    getOperation()->walk([](Operation *op) {
      if (op->getName().getStringRef() == "llvm.sub")
        op->setOperands({op->getOperand(1), op->getOperand(0)});
    });
    getOperation()->setAttr(
        "x.threads",
        Builder(&getContext()).getIndexAttr(getContext().getNumThreads()));
  }
};
} // namespace

TEST_CASE("a lowering that goes wrong by another route is noticed") {
  PassRegistration<SlipsPass> registration;
  Target target = loweringTarget();
  target.invariants = {patternsAgree(), threadsAgree()};
  auto broken = [&](const char *pipeline, const std::string &module) {
    return listBrokenInvariants(target, pipeline, module, module);
  };
  std::string module = R"(
    func.func @f(%a: i8, %b: i8) -> i8 {
      %r = arith.subi %a, %b : i8
      return %r : i8
    })";
  CHECK(broken("assay-lower-to-llvm", module).empty());
  CHECK(broken("slips", module) == "patterns-agree\n");

  for (int number = 0; number < 300; ++number)
    module += "\nfunc.func private @f" + std::to_string(number) + "()";
  CHECK(broken("assay-lower-to-llvm", module).empty());
  CHECK(broken("slips", module) == "threads-agree\n");
}
