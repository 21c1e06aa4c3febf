#include "Expect.h"
#include "assay/Execute/Executor.h"
#include "assay/Execute/Job.h"
#include "assay/Execute/Run.h"
#include "assay/Execute/Target.h"
#include "mlir/InitAllPasses.h"

using namespace assay;
using namespace mlir;

namespace released {

static Job jobFor(const char *pipeline, Job::Task task = Job::Check) {
  return {task, {pipeline}, {"f.mlir", subtraction}};
}

static void useJobFields() {
  EXPECT(countFromZero<Job::Task>(
      {Job::Check, Job::RunAlone, Job::Transform, Job::Evaluate}));
  Subject tool{"p", "c"};
  EXPECT(tool.pipeline == "p" && tool.command == "c" && tool.name() == "c" &&
         Subject{"p"}.name() == "p");
  Job job{Job::Transform, tool, {"s"}, {"a"}, true,  "bytes", 1,  2, "t",
          {{}, 3},        "e",  "i",   true,  false, true,    4.0};
  EXPECT(job.task == Job::Transform && job.subject.command == "c" &&
         job.source.file == "s" && job.after.file == "a" && job.usesChoices &&
         job.choices == "bytes" && job.seed == 1 && job.index == 2 &&
         job.target == "t" && job.profile.size == 3 && job.entry == "e" &&
         job.inputs == "i" && job.needsDefined && !job.wantsAfter &&
         job.wantsOpCounts && job.passSeconds == 4);
  Result result{{Verdict::Pass}, "a", 1, Features(2), "n"};
  EXPECT(result.outcome.verdict == Verdict::Pass && result.after == "a" &&
         result.ops == 1 && result.features[1] && result.opNames == "n");
}

static void useExecutor(const Environment &environment) {
  Executor executor(environment);
  EXPECT(executor.run(jobFor("crash-on-subi")).outcome.kind == Kind::Crash);
  Job job = jobFor("cse");
  job.wantsAfter = job.wantsOpCounts = job.needsDefined = true;
  Result result = executor.run(job);
  EXPECT(result.outcome.verdict == Verdict::Pass && result.ops == 10);
  EXPECT(countNamed(*parse(result.after), "arith.muli") == 1);
  EXPECT(StringRef(result.opNames).count("arith.muli\n") == 2);
  job.task = Job::Transform;
  EXPECT(executor.run(job).after == result.after);
  EXPECT(executor.run(jobFor("", Job::RunAlone)).outcome.verdict ==
         Verdict::Pass);
  job = jobFor("", Job::Evaluate);
  job.entry = "main";
  EXPECT(executor.run(job).outcome.actual == "42");
  job = jobFor("");
  job.after = {"after.mlir", result.after};
  EXPECT(executor.run(job).outcome.verdict == Verdict::Pass);
  job = jobFor("");
  job.subject.command = "sed s/arith.subi/arith.addi/";
  EXPECT(executor.run(job).outcome.kind == Kind::WrongResult);

  executor.submit({jobFor("swap-subi"), jobFor("refuse-subi")});
  EXPECT(executor.isBusy());
  EXPECT(Executor::waitForAny({&executor}, 600) == &executor);
  EXPECT(executor.receive().outcome.kind == Kind::WrongResult);
  EXPECT(executor.receive().outcome.verdict == Verdict::Declined);
  EXPECT(!executor.isBusy());
}

static void usePool(const Environment &environment) {
  uint64_t sent = 0, received = 0, passed = 0;
  auto next = [&]() -> std::optional<Job> {
    if (sent % 8 == 7)
      return std::nullopt;
    return Job{Job::Check, {"cse"}, {}, {}, true, "", 0, sent++};
  };
  auto done = [&](Job &job, Result &result) {
    EXPECT(job.index == received++);
    passed += result.outcome.verdict == Verdict::Pass;
    return true;
  };
  Pool(environment, 2).run(next, 2, done);
  sent = received = 8;
  Pool(environment, 1).run(next, 1, done, [] { return true; });
  EXPECT(received == 15 && passed > 7);
}

static void useRun() {
  EXPECT(countFromZero<RunOptions::Engine>(
      {RunOptions::Interpreter, RunOptions::Jit}));
  EXPECT(countFromZero<RunError::Cause>(
      {RunError::Usage, RunError::Program, RunError::Engine}));
  RunOptions options{"main", RunOptions::Jit, 1000, 1 << 20};
  EXPECT(options.entry == "main" && options.engine == RunOptions::Jit &&
         options.fuel == 1000 && options.memoryBytes == 1 << 20);
  Module module = parse(subtraction);
  std::vector<std::string> answer{"42"};
  EXPECT(cantFail(runFunction(*module, {}, llvm::nulls())) == answer);
  EXPECT(cantFail(runFunction(*module, options, llvm::nulls())) == answer);
  std::optional<RunError::Cause> cause;
  handleAllErrors(runFunction(*module, {"absent"}, llvm::nulls()).takeError(),
                  [&](const RunError &error) { cause = error.cause; });
  EXPECT(cause == RunError::Usage);
  RunError error(RunError::Program, "why");
  std::string logged;
  llvm::raw_string_ostream stream(logged);
  error.log(stream);
  EXPECT(error.text == "why" && logged == "why" && error.isA(&RunError::ID) &&
         error.convertToErrorCode());
  EXPECT(cantFail(Pipeline::parse(stockLowering(*module), context()))
             .run(*module)
             .status == PipelineRun::Succeeded);
  EXPECT(countNamed(*module, "llvm.func") == 2);
}

static void useTarget(const Environment &environment) {
  Invariant never{"never", [](const Transformation &) { return "broken"; }};
  Target target{"mine",
                {"canonicalize"},
                {{}, 20},
                [](ModuleOp, Choices &) { return "canonicalize{top-down=1}"; },
                {never},
                [](const PassText &pass, ModuleOp) {
                  return std::map<std::string, Remap>{{pass.name, {}}};
                }};
  EXPECT(target.name == "mine" && target.passes.size() == 1 &&
         target.profile.size == 20 && target.choosePipeline &&
         target.invariants.size() == 1 && target.remaps);
  std::deque<Target> &all = targets();
  all.push_back(target);
  EXPECT(findTarget("mine") == &all.back() && !findTarget("absent"));
  EXPECT(findTargetOf("canonicalize") == &all.back() && !findTargetOf("cse"));

  Module module = parse(subtraction);
  CheckOptions options = withTarget({}, "canonicalize", *module);
  EXPECT(options.invariants.size() == 1 &&
         options.remaps.contains("canonicalize"));
  std::vector<uint8_t> bytes = Choices::fromSeed(0);
  Choices choices(bytes);
  EXPECT(drawPipeline({"t", {"cse"}}, *module, choices) == "cse");
  Case drawn = drawCase(context(), target, bytes);
  EXPECT(drawn.module && drawn.pipeline == "canonicalize{top-down=1}");
  EXPECT(checkCase(drawn).kind == Kind::Invariant);
  Case listed{{std::move(module), {}}, "cse"};
  EXPECT(checkCase(listed, {{0, 6, generatedFuel}}).verdict == Verdict::Pass);

  Job job{Job::Check, {}, {}, {}, true, "", 0, 0, "mine"};
  EXPECT(cantFail(makeCase(job, context(), Limits{})).pipeline ==
         drawn.pipeline);
  EXPECT(Executor(environment).run(job).outcome.kind == Kind::Invariant);
}

static void runExecuteProgram() {
  registerAllPasses();
  registerSamplePasses();
  Environment environment{&stockDialects(), {1 << 20}, {{7}}, 60, 1ULL << 33};
  EXPECT(environment.registry == &stockDialects() &&
         environment.limits.fileBytes == 1 << 20 &&
         environment.options.seed == 7 && environment.passSeconds == 60 &&
         environment.childBytes == 1ULL << 33);
  EXPECT(environment.makeContext()->getLoadedDialect("arith"));
  useJobFields();
  useExecutor(environment);
  usePool(environment);
  useTarget(environment);
  useRun();
}

static const Main mainOfExecute(runExecuteProgram);

} // namespace released
