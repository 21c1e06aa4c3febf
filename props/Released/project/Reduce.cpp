#include "assay/Reduce/Reduce.h"
#include "Expect.h"
#include "assay/Reduce/Shrink.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useShrinking() {
  EXPECT(countFromZero({Tried::StillFails, Tried::Rejected, Tried::GiveUp}));
  auto keeping = [](const char *part) {
    return [part](const std::string &text) {
      return StringRef(text).contains(part) ? Tried::StillFails
                                            : Tried::Rejected;
    };
  };
  Module module = parse(subtraction);
  shrinkModule(
      module, keeping("arith.subi"), [] { return true; },
      [](ArrayRef<std::string>) {});
  EXPECT(countNamed(*module, "arith.muli") == 2);
  shrinkModule(module, keeping("arith.subi"));
  EXPECT(countNamed(*module, "arith.subi") == 1 &&
         !countNamed(*module, "arith.muli"));
  std::string choices = "abcXdefg";
  shrinkChoices(choices, keeping("X"));
  EXPECT(choices.size() < 8 && StringRef(choices).contains("X"));
}

static void useFailure() {
  Failure listed{"t", {"p"}, Outcome::finding(Kind::Leak, "why"), 1, 2, 3.0};
  EXPECT(listed.text == "t" && listed.subject.pipeline == "p" &&
         listed.outcome.isFinding() && listed.failures == 1 &&
         listed.tries == 2 && listed.passSeconds == 3 && listed.isFlaky());
  EXPECT(listed.job().source.text == "t" && listed.job().passSeconds == 3);
  EXPECT(classOf(listed.outcome) == Kind::Leak);
  auto gist = [](const char *message) {
    return gistOf(Outcome::finding(Kind::InvalidIR, message));
  };
  EXPECT(gist("operand 1 is bad") == gist("operand 2 is bad"));
  EXPECT(gist("operand 1 is bad") != gist("no terminator"));
}

static void useReducer() {
  Environment environment{&stockDialects()};
  unsigned improvements = 0;
  ReduceOptions options{600, 500, "", [&](const Failure &) { ++improvements; },
                        [] { return false; }};
  EXPECT(options.seconds == 600 && options.attempts == 500 &&
         options.test.empty() && options.onImprovement &&
         options.isInterrupted);
  Failure right{subtraction, {"cse"}}, wrong{subtraction, {"cse,swap-subi"}};
  EXPECT(!Reducer(environment).reproduce(right));
  Reducer reducer(environment, options);
  EXPECT(reducer.reproduce(wrong) && wrong.outcome.kind == Kind::WrongResult);
  reducer.isolatePass(wrong);
  EXPECT(wrong.subject.pipeline == "swap-subi");
  reducer.reduce(wrong);
  EXPECT(improvements > 0 && !countNamed(*parse(wrong.text), "arith.muli"));
  reducer.reduce(wrong, nullptr);
  EXPECT(countNamed(*parse(wrong.text), "arith.subi") == 1);
}

static void runReduceProgram() {
  registerSamplePasses();
  useShrinking();
  useFailure();
  useReducer();
}

static const Main mainOfReduce(runReduceProgram);

} // namespace released
