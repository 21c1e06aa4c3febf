// `Job`, and the classes that take one, on `Request`.

#include "assay/Check/FailureSignature.h"
#include "assay/Execute/SandboxPool.h"
#include "assay/Reduce/FailureReducer.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

static CaseSource sourceOf(const Job &job, const Registry &registry) {
  if (!job.usesChoices)
    return FileSource{job.source};
  ChoiceBytes choices{job.seed, job.index};
  if (!job.choices.empty())
    choices.given = job.choices;
  std::optional<std::string> target;
  if (findTarget(registry, job.target))
    target = job.target;
  if (!job.source.text.empty())
    return MutantSource{job.source, choices, target};
  if (target)
    return ProgramSource{choices, *target};
  return ProgramSource{choices, job.profile};
}

static llvm::Expected<Case> makeCase(const Job &job, MLIRContext &context,
                                     const Environment &environment) {
  auto made =
      makeCase(sourceOf(job, *environment.tables), context, environment);
  if (!made)
    return made;
  const Target *target = findTarget(*environment.tables, job.target);
  if (!job.subject.name().empty()) {
    made->pipeline = job.subject.pipeline;
  } else if (target && !job.usesChoices) {
    Choices choices(llvm::arrayRefFromStringRef(job.choices));
    made->pipeline = drawPipeline(*target, *made->module, choices);
  }
  return made;
}

llvm::Expected<Case> makeCase(const Job &job, MLIRContext &context,
                              const Limits &limits) {
  return makeCase(job, context, Environment{.limits = limits});
}

static TestSubject subjectOf(const Job &job, const Environment &environment) {
  if (!job.after.text.empty())
    return PairSubject{job.after, job.subject.pipeline};
  // Only a job has a target draw a pipeline for a file as it is.
  if (job.subject.name().empty() && !job.usesChoices && !job.target.empty()) {
    auto context = environment.makeContext();
    auto made = makeCase(job, *context, environment);
    if (made)
      return PipelineSubject{made->pipeline};
    llvm::consumeError(made.takeError());
  }
  return loadSubject(job.subject);
}

static Request requestOf(const Job &job, const Environment &environment) {
  TestSubject subject = subjectOf(job, environment);
  StoredInputs inputs{job.entry, job.inputs};
  Request request{
      .source = sourceOf(job, *environment.tables),
      .task = CheckTask{subject, inputs, job.needsDefined, job.wantsAfter},
      .wantsOpNames = job.wantsOpCounts};
  if (job.passSeconds > 0)
    request.passSeconds = job.passSeconds;
  if (job.task == Job::RunAlone)
    request.task = RunAloneTask{job.subject.pipeline, inputs};
  else if (job.task == Job::Evaluate)
    request.task = EvaluateTask{job.entry};
  else if (job.task == Job::Transform)
    request.task = TransformTask{subject};
  return request;
}

Executor::Executor(const Environment &environment)
    : environment(environment),
      sandbox(std::make_unique<Sandbox>(environment)) {}

Executor::~Executor() = default;

// NOLINTBEGIN(performance-unnecessary-value-param): released as they are.
Result Executor::run(Job job) {
  return sandbox->run(requestOf(job, environment));
}

void Executor::submit(std::vector<Job> jobs) {
  std::vector<Request> requests;
  requests.reserve(jobs.size());
  for (const Job &job : jobs)
    requests.push_back(requestOf(job, environment));
  sandbox->submit(std::move(requests));
}
// NOLINTEND(performance-unnecessary-value-param)

Result Executor::receive() { return sandbox->receive(); }

bool Executor::isBusy() const { return sandbox->isBusy(); }

Executor *Executor::waitForAny(ArrayRef<Executor *> executors, double seconds) {
  SmallVector<Sandbox *> sandboxes;
  for (Executor *executor : executors)
    sandboxes.push_back(executor->sandbox.get());
  auto *ready = llvm::find(sandboxes, Sandbox::waitForAny(sandboxes, seconds));
  return ready == sandboxes.end() ? nullptr
                                  : executors[ready - sandboxes.begin()];
}

Pool::Pool(const Environment &environment, unsigned size)
    : environment(environment), size(size) {}

void Pool::run(function_ref<std::optional<Job>()> next, unsigned batchSize,
               function_ref<bool(Job &, Result &)> done,
               function_ref<bool()> idle) {
  std::deque<Job> started;
  SandboxPool(environment, size)
      .run(
          [&]() -> std::optional<Request> {
            std::optional<Job> job = next();
            if (!job)
              return std::nullopt;
            return requestOf(started.emplace_back(std::move(*job)),
                             environment);
          },
          batchSize,
          [&](Request &, Result &result) {
            bool goesOn = done(started.front(), result);
            started.pop_front();
            return goesOn;
          },
          idle);
}

Job Failure::job() const {
  return {.subject = subject,
          .source = {.text = text},
          .entry = outcome.entry,
          .inputs = outcome.inputs,
          .passSeconds = passSeconds};
}

Kind classOf(const Outcome &outcome) { return FailureSignature(outcome).kind; }

std::string gistOf(const Outcome &outcome) {
  return FailureSignature(outcome).reason;
}

Reducer::Reducer(const Environment &environment, ReduceOptions options)
    : environment(environment), reducer(std::make_shared<FailureReducer>(
                                    environment, std::move(options))) {}

bool Reducer::reproduce(Failure &failure) {
  return reducer->reproduce(failure);
}

void Reducer::isolatePass(Failure &failure) { reducer->isolatePass(failure); }

void Reducer::reduce(Failure &failure, const Job *origin) {
  if (!origin)
    return reducer->reduce(failure);
  Request request = requestOf(*origin, environment);
  reducer->reduce(failure, &request);
}

} // namespace assay
