#include "assay/Execute/Worker.h"

#include "assay/Execute/Rationing.h"
#include "assay/Execute/Run.h"
#include "assay/Execute/Tool.h"
#include "assay/Execute/Wire.h"
#include "assay/Support/Text.h"
#include "mlir/IR/Verifier.h"

#include <unistd.h>

using namespace mlir;

namespace assay {
namespace {
class Worker {
public:
  Worker(Stage &stage, const Environment &environment, MLIRContext &context)
      : stage(stage), environment(environment), context(context) {}

  /// Gives a tool all of a batch at once, which saves starting it many times.
  void prefetch(ArrayRef<Job> jobs);
  Result run(const Job &job);

private:
  double secondsFor(const Job &job) const {
    return job.passSeconds > 0 ? job.passSeconds : environment.passSeconds;
  }
  CheckOptions optionsFor(const Job &job, const Case &made, Result &result);
  Outcome checkPair(const Job &job, ModuleOp before,
                    const CheckOptions &options);
  Outcome checkTool(const Job &job, ModuleOp module,
                    const CheckOptions &options);
  Outcome checkPipeline(const Job &job, const Case &made,
                        const CheckOptions &options);

  Stage &stage;
  const Environment &environment;
  MLIRContext &context;
  /// Some passes take longer to set up than to run. They see the dialects that
  /// are loaded by then, so the number of those is part of the key.
  std::map<std::pair<std::string, size_t>, Pipeline> pipelines;
  Tool tool;
  /// What `prefetch` has made for the jobs that have yet to run.
  std::map<const Job *, Case> cases;
  DenseMap<const Job *, std::string> texts;
};
} // namespace

static Outcome unreadable(llvm::Error error) {
  return {Verdict::Unreadable, Kind::None, llvm::toString(std::move(error))};
}

CheckOptions Worker::optionsFor(const Job &job, const Case &made,
                                Result &result) {
  CheckOptions options =
      withTarget(environment.options, made.pipeline, *made.module);
  options.entry = job.entry;
  options.inputs = job.inputs;
  options.onPass = [this, seconds = secondsFor(job)](StringRef pass) {
    stage.enter(pass.empty() ? Stage::Checking : Stage::InPass, pass,
                pass.empty() ? 0 : seconds);
  };
  if (job.wantsAfter)
    options.onTransformed = [&result](ModuleOp after) {
      result.after = printIR(after);
    };
  return options;
}

/// A transformer that gives `module`, or says that it is invalid.
static Transformer replacingWith(OwningOpRef<ModuleOp> &module,
                                 const PipelineRun &run) {
  return [&module, run](OwningOpRef<ModuleOp> &copy) {
    if (module)
      copy = std::move(module);
    return run;
  };
}

Outcome Worker::checkPair(const Job &job, ModuleOp before,
                          const CheckOptions &options) {
  stage.enter(Stage::Reading);
  OwningOpRef<ModuleOp> after;
  PipelineRun run;
  if (auto error =
          readOutput(job.after, context, environment.limits, after, run))
    return unreadable(std::move(error));
  return check(before, replacingWith(after, run), job.subject.pipeline,
               options);
}

void Worker::prefetch(ArrayRef<Job> jobs) {
  texts.clear();
  if (jobs.size() < 2 || jobs[0].subject.command.empty())
    return;
  std::vector<std::string> inputs;
  for (const Job &job : jobs) {
    auto made = makeCase(job, context, environment.limits);
    if (llvm::errorToBool(made.takeError()))
      continue;
    inputs.push_back(texts[&job] = printIR(*made->module));
    cases.emplace(&job, std::move(*made));
  }
  tool.prefetch(jobs[0].subject.command, inputs, secondsFor(jobs[0]));
}

Outcome Worker::checkTool(const Job &job, ModuleOp module,
                          const CheckOptions &options) {
  std::string text = texts.contains(&job) ? texts[&job] : printIR(module);
  ToolRun ran = tool.run(job.subject.command, text, secondsFor(job));
  if (ran.failure)
    return *ran.failure;
  OwningOpRef<ModuleOp> after;
  PipelineRun run;
  if (auto error = readOutput({"<output>", ran.output}, context,
                              environment.limits, after, run))
    return Outcome::inconclusive("the tool's output cannot be read: " +
                                 firstLine(llvm::toString(std::move(error))));
  // A tool that fails only when it verifies has made invalid IR.
  if (!ran.error.empty() && run.status != PipelineRun::LeftInvalidIR)
    return {Verdict::Declined, Kind::None, ran.error};
  return check(module, replacingWith(after, run), job.subject.command, options);
}

Outcome Worker::checkPipeline(const Job &job, const Case &made,
                              const CheckOptions &options) {
  constexpr size_t mostPipelines = 64;
  if (pipelines.size() > mostPipelines)
    pipelines.clear();
  std::pair key(made.pipeline, context.getLoadedDialects().size());
  auto known = pipelines.find(key);
  if (known == pipelines.end()) {
    auto parsed = Pipeline::parse(made.pipeline, context);
    if (!parsed)
      return unreadable(parsed.takeError());
    known = pipelines.emplace(key, std::move(*parsed)).first;
  }
  Pipeline &pipeline = known->second;
  if (job.task == Job::Check)
    return check(
        *made.module,
        [&](OwningOpRef<ModuleOp> &copy) {
          return pipeline.run(*copy, options.onPass);
        },
        made.pipeline, options);
  PipelineRun run = pipeline.run(*made.module, options.onPass);
  if (run.status != PipelineRun::Succeeded)
    return {Verdict::Declined, Kind::None, run.errors};
  if (options.onTransformed)
    options.onTransformed(*made.module);
  return {Verdict::Pass};
}

static Outcome evaluate(ModuleOp module, const Job &job, uint64_t fuel) {
  RunOptions options;
  options.entry = job.entry;
  options.fuel = fuel;
  auto results = runFunction(module, options, llvm::nulls());
  if (!results)
    return Outcome::inconclusive(llvm::toString(results.takeError()));
  Outcome outcome{Verdict::Pass};
  outcome.actual = llvm::join(*results, "\n");
  return outcome;
}

Result Worker::run(const Job &job) {
  Result result;
  stage.enter(Stage::Reading);
  auto ready = cases.extract(&job);
  llvm::Expected<Case> made = ready
                                  ? std::move(ready.mapped())
                                  : makeCase(job, context, environment.limits);
  if (!made)
    return {unreadable(made.takeError())};
  ModuleOp module = *made->module;
  // Otherwise the first pass would be blamed.
  if (job.usesChoices && failed(verify(module)))
    return {{Verdict::Unreadable, Kind::None, "Assay generated invalid IR"}};
  stage.enter(Stage::Checking);
  result.ops = countOps(module);
  result.features = made->features;
  if (job.wantsOpCounts)
    module.getBody()->walk([&](Operation *op) {
      result.opNames.append(op->getName().getStringRef()).push_back('\n');
    });

  CheckOptions options = optionsFor(job, *made, result);
  bool isRationed = sitsOut(job, module);
  if (isRationed)
    options.fuel = std::min(options.fuel, cheapRun);
  if (job.task == Job::RunAlone || job.needsDefined) {
    result.outcome = checkRefinement(module, module, options);
    if (job.task == Job::RunAlone || result.outcome.isOriginalAtFault())
      return result;
  }
  if (job.task == Job::Evaluate)
    result.outcome = evaluate(module, job, options.fuel);
  else if (!job.after.text.empty())
    result.outcome = checkPair(job, module, options);
  else if (!job.subject.command.empty())
    result.outcome = checkTool(job, module, options);
  else
    result.outcome = checkPipeline(job, *made, options);
  if (isRationed && result.outcome.reason == "out of fuel")
    result.outcome.reason = "a large mutant, of which only some are run";
  return result;
}

void serve(int socket, Stage &stage, const Environment &environment,
           MLIRContext &context) {
  Worker worker(stage, environment, context);
  for (std::string message; receiveMessage(socket, message);) {
    std::vector<Job> jobs;
    for (WireReader wire{message}; !wire.bytes.empty();)
      transfer(wire, jobs.emplace_back());
    worker.prefetch(jobs);
    for (const Job &job : jobs) {
      // Only this job's output should be there if it crashes.
      if (lseek(STDERR_FILENO, 0, SEEK_CUR) > 0 &&
          ftruncate(STDERR_FILENO, 0) == 0)
        lseek(STDERR_FILENO, 0, SEEK_SET);
      Result result = worker.run(job);
      stage.enter(Stage::Checking);
      WireWriter wire;
      transfer(wire, result);
      if (!sendMessage(socket, wire.bytes))
        return;
    }
  }
}

} // namespace assay
