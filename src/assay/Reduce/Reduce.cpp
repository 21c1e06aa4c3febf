#include "assay/Reduce/Reduce.h"

#include "assay/Execute/Shell.h"
#include "assay/Reduce/Shrink.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

using namespace mlir;

namespace assay {

Job Failure::job() const {
  Job job;
  job.subject = subject;
  job.source.text = text;
  job.entry = outcome.entry;
  job.inputs = outcome.inputs;
  job.passSeconds = passSeconds;
  return job;
}

Kind classOf(const Outcome &outcome) {
  bool recurses = outcome.kind == Kind::WrongResult &&
                  outcome.actual.starts_with("recursion");
  return recurses ? Kind::Hang : outcome.kind;
}

std::string gistOf(const Outcome &outcome) {
  StringRef rest = outcome.reason;
  if (classOf(outcome) == Kind::Hang && rest.starts_with("@"))
    return "the program does not end";
  if (outcome.kind == Kind::WrongResult)
    return "";
  if (rest.starts_with("@"))
    rest = rest.split(": ").second;
  // What follows a colon is particular, but for a crash's own message.
  if (outcome.kind != Kind::Crash)
    rest = rest.split(':').first;
  else if (rest.contains(": "))
    rest = rest.split(": ").second;
  else
    return ""; // One corruption of memory ends in any of several signals.
  std::string gist;
  for (StringRef word : llvm::split(rest, ' '))
    if (!word.empty() && llvm::all_of(word, [](char c) {
          return llvm::isAlpha(c) || StringRef("-_,").contains(c);
        }))
      gist += (gist.empty() ? "" : " ") + word.str();
  constexpr size_t enough = 48;
  return gist.substr(0, enough);
}

static constexpr size_t smallText = 1 << 16;

/// One reduction: its budget, and what it must preserve.
struct Reducer::Session {
  Session(Reducer &reducer, Failure &best)
      : environment(reducer.environment), options(reducer.options),
        executor(reducer.executor), best(best),
        deadline(steadySeconds() + options.seconds) {}

  bool isOutOfTime() const {
    return steadySeconds() > deadline ||
           (options.isInterrupted && options.isInterrupted());
  }
  Outcome run(Job job);
  Job jobFor(const Failure &candidate) const;
  /// Whether to give a tool many candidates at once. One that it fails on has
  /// to be run again alone, so that pays only where it gets as far as an
  /// output.
  bool wantsBatches() const {
    return !best.subject.command.empty() && options.test.empty() &&
           best.outcome.compared && !best.isFlaky() &&
           best.text.size() < smallText;
  }
  void runBatch(ArrayRef<std::string> texts);
  /// Makes `candidate` the best, if it fails in the same way.
  Tried attempt(Failure candidate);
  Tried attempt(const std::string &text) {
    return attempt(Failure{text, best.subject, best.outcome});
  }
  bool attempt(ArrayRef<std::string> passes, const std::string &text) {
    return attempt(Failure{text, {llvm::join(passes, ",")}, best.outcome}) ==
           Tried::StillFails;
  }
  void isolatePass();
  void shrinkIR(OwningOpRef<ModuleOp> &module);
  void shrinkOptions();
  void shrinkChoicesOf(Job origin, MLIRContext &context);

  const Environment &environment;
  const ReduceOptions &options;
  Executor &executor;
  Failure &best;
  double deadline;
  uint64_t attempts = 0;
  bool needsDefined = false;
  /// The outcomes of the last batch, by text, until the best changes.
  llvm::StringMap<Outcome> foreseen;
};

static Outcome runTest(const std::string &test, StringRef text,
                       double seconds) {
  SmallString<128> path;
  if (llvm::sys::fs::createTemporaryFile("assay", "mlir", path))
    return Outcome::inconclusive("cannot make a temporary file");
  llvm::FileRemover remover(path);
  if (auto error = writeFileAtomically(path, text))
    return Outcome::inconclusive(llvm::toString(std::move(error)));
  ShellRun run = runShell(test + " " + shellQuote(path), "", seconds);
  if (run.hasNotStarted())
    return {Verdict::Unreadable, Kind::None,
            "--test cannot be run: " +
                abbreviate(StringRef(run.errors).trim(), 400)};
  if (run.status != 0 || run.timedOut)
    return {Verdict::Pass};
  return Outcome::finding(Kind::Invariant,
                          "the test script accepts this module");
}

Outcome Reducer::Session::run(Job job) {
  if (options.test.empty())
    return executor.run(std::move(job)).outcome;
  job.task = Job::RunAlone;
  if (needsDefined && executor.run(job).outcome.isOriginalAtFault())
    return {};
  return runTest(options.test, job.source.text,
                 std::max(deadline - steadySeconds(), 1.0));
}

Job Reducer::Session::jobFor(const Failure &candidate) const {
  Job job = candidate.job();
  job.needsDefined = needsDefined;
  // A small module that takes this long will not end, and waiting is dear.
  job.passSeconds =
      best.passSeconds > 0 ? best.passSeconds : environment.passSeconds;
  if (candidate.text.size() < smallText)
    job.passSeconds =
        std::min(job.passSeconds, job.subject.command.empty() ? 0.5 : 2);
  return job;
}

void Reducer::Session::runBatch(ArrayRef<std::string> texts) {
  foreseen.clear();
  if (texts.empty() || ++attempts > options.attempts)
    return;
  std::vector<Job> jobs;
  for (const std::string &text : texts)
    jobs.push_back(jobFor({text, best.subject, best.outcome}));
  executor.submit(std::move(jobs));
  for (const std::string &text : texts)
    foreseen[text] = executor.receive().outcome;
}

Tried Reducer::Session::attempt(Failure candidate) {
  // Enough tries to see a flaky failure about six times in seven.
  unsigned tries =
      best.isFlaky() ? llvm::divideCeil(2 * best.tries, best.failures) : 1;
  for (tries = std::min(tries, 6U); tries > 0; --tries) {
    bool isForeseen = foreseen.contains(candidate.text);
    if ((!isForeseen && ++attempts > options.attempts) || isOutOfTime())
      return Tried::GiveUp;
    Outcome outcome =
        isForeseen ? foreseen[candidate.text] : run(jobFor(candidate));
    if (!outcome.isFinding() || classOf(outcome) != classOf(best.outcome) ||
        gistOf(outcome) != gistOf(best.outcome) ||
        (!outcome.pass.empty() && !best.outcome.pass.empty() &&
         outcome.pass != best.outcome.pass))
      continue;
    foreseen.clear();
    if (outcome.kind == Kind::Hang && !outcome.compared)
      best.passSeconds = jobFor(candidate).passSeconds;
    best.text = std::move(candidate.text);
    best.subject = std::move(candidate.subject);
    best.outcome = std::move(outcome);
    if (options.onImprovement)
      options.onImprovement(best);
    return Tried::StillFails;
  }
  return Tried::Rejected;
}

void Reducer::Session::isolatePass() {
  std::vector<std::string> passes = splitPipeline(best.subject.pipeline);
  for (size_t length = 1; length < passes.size(); ++length)
    if (attempt(ArrayRef(passes).take_front(length), best.text))
      passes.resize(length);
  if (passes.size() > 1 && !attempt(passes.back(), best.text)) {
    Job prefix = best.job();
    prefix.task = Job::Transform;
    prefix.wantsAfter = true;
    prefix.subject.pipeline = llvm::join(ArrayRef(passes).drop_back(), ",");
    std::string input = executor.run(std::move(prefix)).after;
    if (input.empty() || !attempt(passes.back(), input))
      for (size_t i = passes.size() - 1; i-- > 0;) {
        std::vector<std::string> fewer = passes;
        fewer.erase(fewer.begin() + i);
        if (attempt(fewer, best.text))
          passes = fewer;
      }
  }
  if (best.outcome.pass.empty() && !passes.empty())
    best.outcome.pass = PassText(passes.back()).name;
}

void Reducer::Session::shrinkIR(OwningOpRef<ModuleOp> &module) {
  auto batch = [&](ArrayRef<std::string> texts) { runBatch(texts); };
  shrinkModule(
      module, [&](const std::string &text) { return attempt(text); },
      [&] { return isOutOfTime(); },
      wantsBatches() ? function_ref<void(ArrayRef<std::string>)>(batch)
                     : nullptr);
  foreseen.clear();
}

void Reducer::Session::shrinkOptions() {
  std::vector<std::string> passes = splitPipeline(best.subject.pipeline);
  for (std::string &element : passes)
    for (size_t i = PassText(element).options.size(); i-- > 0;) {
      PassText fewer(element);
      fewer.options.erase(fewer.options.begin() + i);
      std::string old = std::exchange(element, fewer.str());
      if (!attempt(passes, best.text))
        element = old;
    }
}

void Reducer::Session::shrinkChoicesOf(Job origin, MLIRContext &context) {
  if (origin.choices.empty())
    llvm::append_range(origin.choices,
                       Choices::fromSeed(origin.seed, origin.index));
  // Edits of the IR go further for each attempt, so this is only a first cut.
  unsigned patience = 24;
  shrinkChoices(origin.choices, [&](const std::string &choices) {
    if (patience-- == 0)
      return Tried::GiveUp;
    Job job = origin;
    job.choices = choices + '\0';
    auto made = makeCase(job, context, {});
    if (!made) {
      llvm::consumeError(made.takeError());
      return Tried::Rejected;
    }
    Failure candidate{printIR(*made->module), best.subject, best.outcome};
    if (origin.subject.name().empty())
      candidate.subject.pipeline = made->pipeline;
    return candidate.text.size() < best.text.size()
               ? attempt(std::move(candidate))
               : Tried::Rejected;
  });
}

Reducer::Reducer(const Environment &environment, ReduceOptions options)
    : environment(environment), options(std::move(options)),
      executor(environment) {}

bool Reducer::reproduce(Failure &failure) {
  Session session(*this, failure);
  // Three in a row is taken for always. A hang is too slow to repeat.
  constexpr unsigned sure = 3, most = 10;
  Job job = failure.job();
  failure.failures = failure.tries = 0;
  while (failure.tries < (failure.isFlaky() ? most : sure)) {
    ++failure.tries;
    Outcome outcome = session.run(job);
    if (outcome.isFinding() && failure.failures++ == 0)
      failure.outcome = outcome;
    else if (!failure.outcome.isFinding())
      failure.outcome = outcome;
    if (outcome.kind == Kind::Hang || outcome.verdict == Verdict::Unreadable ||
        steadySeconds() > session.deadline)
      break;
  }
  return failure.failures > 0;
}

void Reducer::isolatePass(Failure &failure) {
  Session(*this, failure).isolatePass();
}

void Reducer::reduce(Failure &failure, const Job *origin) {
  Job alone = failure.job();
  alone.task = Job::RunAlone;
  // Many edits make a loop endless, and each such one burns all the fuel. So
  // work with the least fuel on which the failure still shows.
  Environment frugal = environment;
  for (frugal.options.fuel = 100'000;
       frugal.options.fuel < environment.options.fuel;
       frugal.options.fuel *= 16) {
    Reducer cheaper(frugal, options);
    if (!cheaper.executor.run(alone).outcome.isOriginalAtFault() &&
        (!failure.outcome.compared ||
         cheaper.executor.run(failure.job()).outcome.kind ==
             failure.outcome.kind))
      return cheaper.reduce(failure, origin);
  }

  Session session(*this, failure);
  session.needsDefined = !executor.run(alone).outcome.isOriginalAtFault();

  auto context = environment.makeContext();
  // Choices are tried one at a time, which costs more than batches save by it.
  if (origin && origin->usesChoices && origin->source.text.empty() &&
      !session.wantsBatches())
    session.shrinkChoicesOf(*origin, *context);
  session.isolatePass();
  auto module = parseChunk(failure.job().source, *context, environment.limits);
  if (!module)
    return llvm::consumeError(module.takeError());
  session.shrinkIR(*module);
  session.shrinkOptions();
  if (failure.isFlaky())
    if (Failure again = failure; reproduce(again))
      failure = again;
  std::vector<std::string> passes = splitPipeline(failure.subject.pipeline);
  if (failure.outcome.pass.empty() && !passes.empty())
    failure.outcome.pass = PassText(passes.back()).name;
}

} // namespace assay
