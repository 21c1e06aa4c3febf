// What a worker says that a subject did.

#include "assay/Execute/Sandbox.h"
#include "assay/Support/Config.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

static Feedback feedbackOf(const std::string &body, const TestSubject &subject,
                           const PatternFilter &filter = {}) {
  Environment environment = Environment::of(registry());
  std::string text = "func.func @f(%a: i32, %b: i32) -> i32 {\n" + body +
                     "\nreturn %r : i32 }";
  return Sandbox(environment)
      .run({textSource(text), CheckTask{.subject = subject, .watch = filter}})
      .feedback;
}

static const PipelineSubject canonicalizer{"canonicalize"};
static const std::string twoAdditions = R"(
  %one = arith.constant 1 : i32
  %x = arith.addi %a, %one : i32
  %r = arith.addi %x, %one : i32)";

TEST_CASE("patterns that apply are told from those that are only tried") {
  Feedback feedback = feedbackOf(twoAdditions, canonicalizer);
  std::vector<std::string> fired;
  for (const PatternUse &pattern : feedback.patterns)
    if (pattern.fired)
      fired.push_back(pattern.name);
  REQUIRE(fired.size() == 1);
  CHECK_THAT(fired[0], contains("AddIAddConstant"));
  CHECK(feedback.patterns.size() > 1);
  CHECK(feedback.fired);
  CHECK(feedback.actedOn == std::set<std::string>{"arith.addi"});
  CHECK_FALSE(feedbackOf(twoAdditions, canonicalizer, {fired}).fired);
  CHECK_FALSE(feedbackOf(twoAdditions, canonicalizer, {.limit = 0})
                  .firstCutOff.empty());
}

TEST_CASE("folding and removing dead code is not firing") {
  std::string foldable = R"(
    %zero = arith.constant 0 : i32
    %dead = arith.muli %a, %b : i32
    %r = arith.addi %a, %zero : i32)";
  for (const TestSubject &subject :
       {TestSubject(canonicalizer), TestSubject(PipelineSubject{"cse"})}) {
    Feedback feedback = feedbackOf(foldable, subject);
    CHECK(feedback.rewrite.contains("-arith.muli"));
    CHECK_FALSE(feedback.fired);
    CHECK(feedback.actedOn.empty());
  }
  Feedback merged = feedbackOf(R"(
    %x = arith.muli %a, %b : i32
    %y = arith.muli %a, %b : i32
    %r = arith.addi %x, %y : i32)",
                               PipelineSubject{"cse"});
  CHECK(merged.fired);
  CHECK(merged.actedOn == std::set<std::string>{"arith.muli"});
}

TEST_CASE("a rewrite names ops, or else attributes, or else operands") {
  auto [script, wanted] = GENERATE(table<std::string, Rewrite>({
      {"s/subi/muli/", {"+arith.muli", "-arith.subi"}},
      {"s/slt/sle/", {"~arith.cmpi predicate=2", "~arith.cmpi predicate=3"}},
      {"s/subi %arg0, %arg1/subi %arg1, %arg0/", {"~arith.subi operands"}},
      {"s/nothing//", {}},
  }));
  CHECK(feedbackOf(R"(
    %c = arith.cmpi slt, %a, %b : i32
    %d = arith.subi %a, %b : i32
    %r = arith.select %c, %d, %a : i32)",
                   ToolSubject{"sed '" + script + "'"})
            .rewrite == wanted);
}

#ifdef ASSAY_HAS_COUNTED_PLUGIN
TEST_CASE("the counters of a plugin are events") {
  llvm::cantFail(
      mlir::PassPlugin::load(ASSAY_BINARY_DIR "/lib/CountedPlugin.so"))
      .registerPassRegistryCallbacks();
  PipelineSubject counted{"counted"};
  Signals sum = feedbackOf("%r = arith.addi %a, %b : i32", counted).events;
  CHECK_FALSE(sum.empty());
  CHECK(feedbackOf("%r = arith.subi %a, %b : i32", counted).events == sum);
  CHECK(feedbackOf("%r = arith.muli %a, %b : i32", counted).events.size() >
        sum.size());
}
#endif
