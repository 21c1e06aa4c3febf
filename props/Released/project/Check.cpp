#include "assay/Check/Check.h"
#include "Expect.h"
#include "assay/Check/Outcome.h"
#include "assay/Check/Pipeline.h"
#include "assay/Check/Refinement.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useOutcome() {
  EXPECT(countFromZero({Verdict::Pass, Verdict::Finding, Verdict::Declined,
                        Verdict::Inconclusive, Verdict::Unreadable}));
  EXPECT(countFromZero({Kind::None, Kind::Crash, Kind::Hang, Kind::InvalidIR,
                        Kind::Invariant, Kind::WrongResult,
                        Kind::UndefinedBehavior, Kind::Leak}));
  EXPECT(nameOf(Verdict::Inconclusive) == "inconclusive");
  EXPECT(nameOf(Kind::WrongResult) == "wrong-result");
  EXPECT(kindNamed("invalid-ir") == Kind::InvalidIR && !kindNamed("other"));
  Outcome listed{Verdict::Finding,
                 Kind::Leak,
                 "r",
                 "d",
                 "p",
                 "e",
                 "i",
                 "x",
                 "a",
                 true,
                 false,
                 true};
  EXPECT(listed.verdict == Verdict::Finding && listed.kind == Kind::Leak &&
         listed.reason == "r" && listed.details == "d" && listed.pass == "p" &&
         listed.entry == "e" && listed.inputs == "i" &&
         listed.expected == "x" && listed.actual == "a" && listed.changed &&
         !listed.fired && listed.compared);
  Outcome found = Outcome::finding(Kind::Hang, "why");
  EXPECT(found.isFinding() && StringRef(found.describe()).contains("why"));
  EXPECT(Outcome::inconclusive("why").verdict == Verdict::Inconclusive);
}

static void usePipeline() {
  EXPECT(countFromZero<PipelineRun::Status>({PipelineRun::Succeeded,
                                             PipelineRun::Failed,
                                             PipelineRun::LeftInvalidIR}));
  PipelineRun listed{PipelineRun::Failed, "p", "e", "r"};
  EXPECT(listed.status == PipelineRun::Failed && listed.pass == "p" &&
         listed.errors == "e" && listed.remarks == "r");

  EXPECT(fails(Pipeline::parse("no-such-pass", context())));
  Pipeline first = cantFail(Pipeline::parse("cse", context()));
  Pipeline pipeline(std::move(first));
  Module module = parse(subtraction);
  EXPECT(pipeline.run(*module).status == PipelineRun::Succeeded);
  EXPECT(countNamed(*module, "arith.muli") == 1);
  EXPECT(pipeline.stockText() == "builtin.module(cse)");
  pipeline = cantFail(Pipeline::parse("cse,refuse-subi", context()));
  std::string started;
  PipelineRun run =
      pipeline.run(*module, [&](StringRef pass) { started += pass; });
  EXPECT(run.status == PipelineRun::Failed && run.pass == "refuse-subi");
  EXPECT(started == "cserefuse-subi");

  std::vector<std::string> elements = splitPipeline("func.func(a{k=1 b},c)");
  EXPECT(elements.size() == 2 && elements[1] == "func.func(c)");
  PassText pass(elements[0]);
  EXPECT(pass.opening == "func.func(" && pass.closing == ")" &&
         pass.name == "a" && pass.options.size() == 2);
  EXPECT(pass.option("k") == "1" && pass.option("b") == "true" &&
         !pass.option("z") && pass.str() == elements[0]);
}

static void useRefinement() {
  using Leaks = RefinementOptions::Leaks;
  EXPECT(countFromZero({Leaks::Auto, Leaks::On, Leaks::Off}));
  Remap swap{{1, 0}, {}};
  EXPECT(swap.arguments.size() == 2 && swap.results.empty());
  RefinementOptions options{1,
                            8,
                            3000,
                            1 << 20,
                            Leaks::Off,
                            "f",
                            "[5 : i32, 3 : i32]",
                            {{"f", swap}}};
  EXPECT(options.seed == 1 && options.runs == 8 && options.fuel == 3000 &&
         options.memoryBytes == 1 << 20 && options.leaks == Leaks::Off &&
         options.entry == "f" && options.inputs == "[5 : i32, 3 : i32]" &&
         options.remaps.contains("f"));

  auto computing = [](const std::string &op) {
    return parse("func.func @f(%a: i32, %b: i32) -> i32 {\n%r = " + op +
                 " : i32\nreturn %r : i32\n}");
  };
  Module before = computing("arith.subi %a, %b");
  Module after = computing("arith.subi %b, %a");
  EXPECT(checkRefinement(*before, *before).verdict == Verdict::Pass);
  EXPECT(checkRefinement(*before, *after, options).verdict == Verdict::Pass);
  options.remaps.clear();
  Outcome wrong = checkRefinement(*before, *after, options);
  EXPECT(wrong.kind == Kind::WrongResult && wrong.entry == "f" &&
         wrong.expected == "2" && wrong.actual == "-2");
  Module undefined =
      computing("arith.constant 0 : i32\n%s = arith.divui %a, %r : i32\n"
                "vector.print %s");
  EXPECT(checkRefinement(*undefined, *undefined).isOriginalAtFault());
  EXPECT(!wrong.isOriginalAtFault());
}

static std::optional<std::string> keepsProducts(const Transformation &done) {
  EXPECT(done.pipeline == "cse" && done.changed && done.options.seed == 5 &&
         done.run.status == PipelineRun::Succeeded);
  if (countNamed(done.before, "arith.muli") !=
      countNamed(done.after, "arith.muli"))
    return "a product is gone";
  return std::nullopt;
}

static void useCheck() {
  Module module = parse(subtraction);
  Outcome right = check(*module, "cse");
  EXPECT(right.verdict == Verdict::Pass && right.changed && right.compared);
  EXPECT(check(*module, "swap-subi").kind == Kind::WrongResult);
  EXPECT(check(*module, "refuse-subi").verdict == Verdict::Declined);

  Invariant invariant{"keeps-products", keepsProducts};
  EXPECT(invariant.name == "keeps-products" && invariant.check);
  std::string started;
  unsigned products = 0;
  CheckOptions options{
      {5},
      {invariant},
      "",
      [&](StringRef pass) { started += pass; },
      [&](ModuleOp after) { products = countNamed(after, "arith.muli"); }};
  EXPECT(options.invariants.size() == 1 && options.lowerWith.empty() &&
         options.onPass && options.onTransformed);
  EXPECT(check(*module, "cse", options).kind == Kind::Invariant);
  EXPECT(started == "cse" && products == 1);
  PipelineRun run;
  EXPECT(!keepsProducts({*module, *module, "cse", run, true, options}));

  Transformer breaksIR = [](Module &) {
    return PipelineRun{PipelineRun::LeftInvalidIR, "mine", "why"};
  };
  EXPECT(check(*module, breaksIR, "mine", {}).kind == Kind::InvalidIR);

  Module one = parse("%c = arith.constant 1 : i8"), none = parse("");
  EXPECT(fingerprint(*module) == fingerprint(*parse(print(*module))));
  EXPECT(fingerprint(*one) != fingerprint(*none));
  EXPECT(fingerprint(*one, true) == fingerprint(*none, true));
}

static void runCheckProgram() {
  registerSamplePasses();
  useOutcome();
  usePipeline();
  useRefinement();
  useCheck();
}

static const Main mainOfCheck(runCheckProgram);

} // namespace released
