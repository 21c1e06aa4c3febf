#include "assay/Reduce/Reduction.h"

#include "assay/Check/FailureSignature.h"
#include "assay/Execute/Script.h"
#include "assay/Execute/Shell.h"
#include "assay/Reduce/ScriptSteps.h"
#include "assay/Support/Clock.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

using namespace mlir;

namespace assay {

static constexpr size_t smallText = 1 << 16;

Request runAlone(const Failure &failure) {
  return {textSource(failure.text),
          RunAloneTask{failure.subject.pipeline,
                       {failure.outcome.entry, failure.outcome.inputs}}};
}

Reduction::Reduction(const Environment &environment,
                     const ReduceOptions &options, Sandbox &sandbox,
                     Failure &best)
    : environment(environment), options(options), sandbox(sandbox), best(best),
      deadline(steadySeconds() + options.seconds) {}

bool Reduction::isPastDeadline() const { return steadySeconds() > deadline; }

bool Reduction::isOutOfTime() const {
  return isPastDeadline() || (options.isInterrupted && options.isInterrupted());
}

/// Whether to give a tool many candidates at once. One that it fails on has to
/// be run again alone, so that pays only where it gets as far as an output.
bool Reduction::wantsBatches() const {
  return best.subject.isTool() && options.test.empty() &&
         best.outcome.compared && !best.isFlaky() &&
         best.text.size() < smallText;
}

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
  return Outcome::finding(Kind::Invariant, {Reason::BreaksInvariant, "test"},
                          "the test script accepts this module");
}

double patienceWith(const Failure &failure, double seconds,
                    const Environment &environment) {
  if (seconds <= 0)
    seconds = environment.passSeconds;
  // A small module that takes this long will not end, and waiting is dear.
  if (failure.text.size() < smallText)
    return std::min(seconds, paceOf(failure.subject).reductionSeconds);
  return seconds;
}

double Reduction::secondsFor(const Failure &candidate) const {
  return patienceWith(candidate, best.passSeconds, environment);
}

Request Reduction::requestFor(const Failure &candidate,
                              std::optional<double> passSeconds) const {
  Request request = recheck(candidate);
  std::get<CheckTask>(request.task).needsDefined = needsDefined;
  std::get<CheckTask>(request.task).needsSoundScript = needsSoundScript;
  std::get<CheckTask>(request.task).proofEffort = proofEffort;
  request.passSeconds = passSeconds;
  return request;
}

Outcome Reduction::run(const Failure &candidate,
                       std::optional<double> passSeconds) {
  if (options.test.empty())
    return sandbox.run(requestFor(candidate, passSeconds)).outcome;
  if (needsDefined &&
      sandbox.run(runAlone(candidate)).outcome.isOriginalAtFault())
    return {};
  return runTest(options.test, candidate.text,
                 std::max(deadline - steadySeconds(), 1.0));
}

void Reduction::runBatch(ArrayRef<std::string> texts) {
  foreseen.clear();
  if (texts.empty() || ++attempts > options.attempts)
    return;
  std::vector<Request> requests;
  for (const std::string &text : texts) {
    Failure candidate{text, best.subject, best.outcome};
    requests.push_back(requestFor(candidate, secondsFor(candidate)));
  }
  sandbox.submit(std::move(requests));
  for (const std::string &text : texts)
    foreseen[text] = sandbox.receive().outcome;
}

bool Reduction::failsAlike(const Outcome &outcome) const {
  FailureSignature wanted(best.outcome), seen(outcome);
  // A wrong result names no pass until one has been isolated.
  if (wanted.pass.empty() || seen.pass.empty())
    seen.pass = wanted.pass;
  // Poison or the sign of a zero in place of a wrong number is most often
  // another fault.
  bool hasSlipped =
      (givesPoison(outcome) && !givesPoison(best.outcome)) ||
      (differsInSignOfZero(outcome) && !differsInSignOfZero(best.outcome));
  return outcome.isFinding() && seen == wanted && !hasSlipped;
}

Tried Reduction::attempt(Failure candidate) {
  // Enough tries to see a flaky failure about six times in seven.
  unsigned tries =
      best.isFlaky() ? llvm::divideCeil(2 * best.tries, best.failures) : 1;
  double seconds = secondsFor(candidate);
  for (tries = std::min(tries, 6U); tries > 0; --tries) {
    bool isForeseen = foreseen.contains(candidate.text);
    if ((!isForeseen && ++attempts > options.attempts) || isOutOfTime())
      return Tried::GiveUp;
    Outcome outcome =
        isForeseen ? foreseen[candidate.text] : run(candidate, seconds);
    if (!failsAlike(outcome))
      continue;
    foreseen.clear();
    if (outcome.why.code == Reason::TimedOut)
      best.passSeconds = seconds;
    best.text = std::move(candidate.text);
    best.subject = std::move(candidate.subject);
    best.outcome = std::move(outcome);
    if (options.onImprovement)
      options.onImprovement(best);
    return Tried::StillFails;
  }
  return Tried::Rejected;
}

bool Reduction::attempt(ArrayRef<std::string> passes, const std::string &text) {
  return attempt({text, {llvm::join(passes, ",")}, best.outcome}) ==
         Tried::StillFails;
}

bool Reduction::isolateLast(ArrayRef<std::string> passes) {
  if (attempt(passes.back(), best.text))
    return true;
  Request prefix = recheck(best);
  prefix.task =
      TransformTask{PipelineSubject{llvm::join(passes.drop_back(), ",")}};
  std::string input = sandbox.run(std::move(prefix)).after;
  return !input.empty() && attempt(passes.back(), input);
}

void Reduction::isolatePass() {
  std::vector<std::string> passes = splitPipeline(best.subject.pipeline);
  for (size_t length = 1; length < passes.size(); ++length)
    if (attempt(ArrayRef(passes).take_front(length), best.text))
      passes.resize(length);
  if (passes.size() > 1 && !isolateLast(passes))
    for (size_t i = passes.size() - 1; i-- > 0;) {
      std::vector<std::string> fewer = passes;
      fewer.erase(fewer.begin() + i);
      if (attempt(fewer, best.text))
        passes = fewer;
    }
  blameLastPass(best);
}

void Reduction::requireSoundScript() {
  needsSoundScript = runsScript(best.subject) && options.test.empty();
  if (needsSoundScript)
    needsSoundScript = run(best, secondsFor(best)).isFinding();
}

bool Reduction::useSolverIfNeeded(unsigned effort) {
  if (effort == 0 || best.outcome.inputs.empty())
    return false;
  Failure unaided = best;
  unaided.outcome.inputs.clear();
  if (failsAlike(run(unaided, secondsFor(best))))
    return false;
  proofEffort = effort;
  foreseen.clear();
  return true;
}

void Reduction::isolateStep(MLIRContext &context) {
  if (best.subject.pipeline != scriptPass)
    return;
  ScriptSteps steps(best.text, context, environment.limits);
  const std::string whole = best.text;
  size_t end = 1;
  while (end < steps.size() &&
         !attempt(scriptPass.str(), steps.textWith(whole, 0, end)))
    ++end;
  for (size_t start = end - 1; start > 0; --start) {
    if (attempt(scriptPass.str(), steps.textWith(whole, start, end)))
      return;
    Request prefix{textSource(steps.textWith(whole, 0, start)),
                   TransformTask{PipelineSubject{scriptPass.str()}}};
    std::string input = sandbox.run(std::move(prefix)).after;
    if (!input.empty() &&
        attempt(scriptPass.str(), steps.textWith(input, start, end)))
      return;
  }
}

void Reduction::shrinkIR(OwningOpRef<ModuleOp> &module) {
  auto batch = [&](ArrayRef<std::string> texts) { runBatch(texts); };
  shrinkModule(
      module,
      [&](const std::string &text) {
        return attempt({text, best.subject, best.outcome});
      },
      [&] { return isOutOfTime(); },
      wantsBatches() ? function_ref<void(ArrayRef<std::string>)>(batch)
                     : nullptr);
  foreseen.clear();
}

void Reduction::shrinkSubject() {
  // One that succeeds leaves the list, and those before it have failed already.
  for (size_t next = 0;;) {
    std::vector<Subject> simpler = simplificationsOf(best.subject);
    if (next >= simpler.size())
      return;
    next +=
        attempt({best.text, simpler[next], best.outcome}) != Tried::StillFails;
  }
}

void Reduction::shrinkChoicesOf(const Request &origin, MLIRContext &context) {
  const auto *program = std::get_if<ProgramSource>(&origin.source);
  const auto *task = std::get_if<CheckTask>(&origin.task);
  // Choices are tried one at a time, which costs more than batches save by it.
  // A script is drawn for one program, and fits no other.
  if (!program || !task || wantsBatches() || origin.schedule)
    return;
  std::string bytes(llvm::toStringRef(program->choices.get()));
  // Edits of the IR go further for each attempt, so this is only a first cut.
  unsigned patience = 24;
  shrinkChoices(bytes, [&](const std::string &choices) {
    if (patience-- == 0)
      return Tried::GiveUp;
    ProgramSource smaller{{.given = choices}, program->kind};
    Case made;
    if (llvm::errorToBool(smaller.make(context, environment).moveInto(made)))
      return Tried::Rejected;
    Failure candidate{printIR(*made.module), best.subject, best.outcome};
    if (std::holds_alternative<DrawnSubject>(task->subject))
      candidate.subject = storeSubject(task->subject, made);
    return candidate.text.size() < best.text.size()
               ? attempt(std::move(candidate))
               : Tried::Rejected;
  });
}

} // namespace assay
