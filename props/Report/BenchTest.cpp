#include "assay/Driver/Driver.h"
#include "assay/Registration/Registration.h"
#include "assay/Report/Run.h"
#include "assay/Report/Statistics.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "props/Report/Fixtures.h"

using namespace assay::report;
using namespace assay::test;

static const char *const program = R"(
  func.func private @outside()
  func.func @f() {
    call @outside() : () -> ()
    call @f() : () -> ()
    return
  })";

static Printed benchOn(const char *text, BenchOptions options) {
  auto module = parse(text);
  options.workloads = {
      {"w", [&](int64_t size) { return replicate(*module, size); }}};
  return call(bench, options, context());
}

static std::vector<std::string> getNames(const Printed &outcome) {
  INFO(outcome.err);
  REQUIRE(outcome.status == 0);
  Run run = llvm::cantFail(parseRun(parseObject(outcome.out), "out"));
  auto names = llvm::make_first_range(run.benchmarks);
  return {names.begin(), names.end()};
}

TEST_CASE("each copy of a module refers to its own definitions") {
  auto module = parse(std::string(program) + R"(
    module @f_1 { func.func @f() { call @f() : () -> ()
                                   return } }
    "use"() {of = @f_1::@f} : () -> ())");
  auto doubled = replicate(*module, 2);
  CHECK(mlir::succeeded(mlir::verify(*doubled)));
  std::string text = print(*doubled);
  CHECK(llvm::StringRef(text).count("private @outside") == 1);
  CHECK(llvm::StringRef(text).count("call @f()") == 3);
  CHECK_THAT(text, contains("call @f_2()"));
  CHECK_THAT(text, contains("of = @f_1_3::@f"));
}

TEST_CASE("each pass is timed at each size") {
  using Names = std::vector<std::string>;
  CHECK(getNames(
            benchOn(program, {.pipeline = "cse,func.func(affine-scalrep),cse",
                              .sizes = {3},
                              .repetitions = 1})) ==
        Names{"w/affine-scalrep/3", "w/cse#2/3", "w/cse/3", "w/total/3"});
  CHECK(getNames(benchOn(program, {.pipeline = "builtin.module(func.func(cse))",
                                   .maxOps = 5,
                                   .repetitions = 1})) ==
        Names{"w/cse/1", "w/cse/2", "w/cse/4", "w/total/1", "w/total/2",
              "w/total/4"});
}

static const char *const chain = R"(
  func.func @a() { call @d() : () -> ()
                   return }
  func.func @b() { call @a() : () -> ()
                   return }
  func.func @c() { call @b() : () -> ()
                   return }
  func.func @d() { call @c() : () -> ()
                   return })";

TEST_CASE("a part of a module declares what it lacks") {
  auto half = cutDown(*parse(chain), 2);
  CHECK(mlir::succeeded(mlir::verify(*half)));
  CHECK_THAT(print(*half), contains("func.func @b() {"));
  CHECK_THAT(print(*half), contains("func.func private @d()\n"));
  CHECK_THAT(print(*half), !contains("@c"));
}

TEST_CASE("a module that is slow already is cut down instead of doubled") {
  std::string text = print(*replicate(*parse(chain), 4));
  Printed outcome = benchOn(
      text.c_str(), {.pipeline = "cse", .maxSeconds = 1e-9, .repetitions = 1});
  CHECK(getNames(outcome) == std::vector<std::string>{"w/cse/1", "w/total/1"});
  CHECK_THAT(outcome.err, contains("grows as"));
  for (const char *field : {"exponent", "peak_bytes", "yardsticks"})
    CHECK_THAT(outcome.out, contains(field));
}

TEST_CASE("growth that cannot be told is not a pass") {
  Printed outcome = benchOn(program, {.pipeline = "cse",
                                      .sizes = {1},
                                      .repetitions = 1,
                                      .failOnSuperlinear = true});
  CHECK(outcome.status == 3);
  CHECK_THAT(outcome.err, contains("growth unknown"));
}

TEST_CASE("a workload that fails costs the others nothing") {
  Workload nothing{"bad", [](int64_t) { return nullptr; }};
  Workload good{"good", [](int64_t) { return parse(program); }};
  Printed outcome =
      call(bench, BenchOptions{"cse", {nothing, good}, {1}}, context());
  expectError(outcome, "bad, size 1");
  CHECK_THAT(outcome.out, contains("good/cse/1"));
}

namespace {
struct AbortingPass : mlir::PassWrapper<AbortingPass, mlir::OperationPass<>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AbortingPass)

  llvm::StringRef getArgument() const override { return "aborting"; }
  void runOnOperation() override { std::abort(); }
};
} // namespace

TEST_CASE("a pass that crashes while it is timed is a finding") {
  mlir::PassRegistration<AbortingPass>();
  Folder folder;
  std::vector<std::string> words = {"assay", "bench", "--pipeline=cse,aborting",
                                    folder.write("a.mlir", program)};
  auto arguments =
      llvm::map_to_vector(words, [](std::string &word) { return word.data(); });
  mlir::DialectRegistry registry;
  assay::registerDialects(registry);
  CHECK(assay::runAssay(arguments.size(), arguments.data(), registry) == 1);
}

TEST_CASE("only clearly superlinear growth is flagged") {
  auto quadratic = fitGrowth({{1, 5}, {10, 0.1}, {20, 0.4}, {40, 1.6}});
  CHECK(std::abs(quadratic->exponent - 2) < 1e-9);
  CHECK(quadratic->superlinear);
  CHECK_FALSE(fitGrowth({{10, 0.1}, {100, 1.6}})->superlinear);
  CHECK_FALSE(fitGrowth({{10, 1e-6}, {100, 1e-4}})->superlinear);
  CHECK_FALSE(fitGrowth({{10, 1}, {11, 2}}).has_value());
}

TEST_CASE("a pipeline that cannot be timed is an error") {
  expectError(benchOn(program, {}), "are needed");
  expectError(benchOn(program, {.pipeline = "no-such-pass"}), "no-such-pass");
  expectError(benchOn(program, {.pipeline = "cse", .sizes = {2, 2}}), "ascend");
  expectError(benchOn(program, {.pipeline = "cse", .repetitions = 0}),
              "positive");
  expectError(benchOn("func.func private @f() attributes {assay.remap}",
                      {.pipeline = "assay-remap-memref"}),
              "cannot apply 'assay.remap'");
  Workload nothing{"w", [](int64_t) { return nullptr; }};
  expectError(call(bench, BenchOptions{"cse", {nothing}}, context()),
              "w, size 1: there is no valid module");
}
