#include "assay/Execute/Worker.h"

#include "assay/Check/Oracle.h"
#include "assay/Execute/Channel.h"
#include "assay/Execute/Corners.h"
#include "assay/Execute/Model/ModelCheck.h"
#include "assay/Execute/Observer.h"
#include "assay/Execute/Peers.h"
#include "assay/Execute/Run.h"
#include "assay/Execute/Script.h"
#include "assay/Execute/Wire.h"
#include "assay/Execute/Workspace.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Validity.h"
#include "assay/Support/Walk.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

#include <unistd.h>

using namespace mlir;

namespace assay {

namespace {
/// Does each kind of task on one case.
class TaskRunner {
public:
  TaskRunner(Workspace &workspace, const Case &made, uint64_t fuel,
             Answer &result)
      : workspace(workspace), registry(*workspace.environment.tables),
        oracle(registry.oracle()), made(made), module(*made.module), fuel(fuel),
        result(result) {}

  Outcome operator()(const CheckTask &task) const;
  Outcome operator()(const RunAloneTask &task) const;
  Outcome operator()(const TransformTask &task) const;
  Outcome operator()(const EvaluateTask &task) const;

private:
  Applied applyAndObserve(const CheckTask &task) const;
  CheckOptions optionsFor(StringRef pipeline, const StoredInputs &inputs) const;

  Workspace &workspace;
  const Registry &registry;
  Oracle oracle;
  const Case &made;
  ModuleOp module;
  uint64_t fuel;
  Answer &result;
};
} // namespace

CheckOptions TaskRunner::optionsFor(StringRef pipeline,
                                    const StoredInputs &inputs) const {
  CheckOptions options =
      withTarget(registry, workspace.environment.options, pipeline, module);
  options.entry = inputs.entry;
  options.inputs = inputs.values;
  options.fuel = fuel;
  options.onPass = [this](StringRef pass) { workspace.enterPass(pass); };
  return options;
}

Applied TaskRunner::applyAndObserve(const CheckTask &task) const {
  Observer observer(workspace.context, *task.watch);
  Applied applied = applySubject(task.subject, made, workspace);
  bool hasOutput =
      !applied.outcome && applied.run.status != PipelineRun::Failed;
  bool isValid = applied.run.status == PipelineRun::Succeeded;
  result.feedback =
      observer.finish(module, hasOutput ? *applied.module : nullptr, isValid);
  if (task.wantsAfter && hasOutput && !isValid)
    llvm::raw_string_ostream(result.feedback.invalidIR)
        << OpWithFlags(*applied.module, OpPrintingFlags().printGenericOpForm());
  return applied;
}

static bool hasArrays(ModuleOp module) {
  return findOp(module, [](Operation *op) {
    return llvm::any_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>);
  });
}

Outcome TaskRunner::operator()(const CheckTask &task) const {
  Subject subject = storeSubject(task.subject, made);
  CheckOptions options = optionsFor(subject.pipeline, task.inputs);
  std::optional<ModelCheck> model;
  if (options.model)
    if (auto refusal =
            model.emplace(workspace, made, options).prepare(task.subject))
      return *refusal;
  if (task.needsDefined)
    if (Outcome alone = oracle.compare(module, module, options);
        alone.isOriginalAtFault())
      return alone;
  Applied applied = task.watch ? applyAndObserve(task)
                               : applySubject(task.subject, made, workspace);
  if (applied.outcome)
    return *applied.outcome;
  // To destroy a module that uses erased values writes to freed memory.
  llvm::scope_exit abandon([&] {
    if (applied.run.status == PipelineRun::LeftInvalidIR)
      (void)applied.module.release();
  });
  if (task.wantsAfter && applied.run.status == PipelineRun::Succeeded)
    result.after = printIR(*applied.module);
  options.proofEffort = task.proofEffort.value_or(options.proofEffort);
  if (task.watch && !result.feedback.fired)
    options.proofEffort = 0;
  // Arrays most often use up all the effort: they took two thirds of a campaign
  // on `cse`. A rare value shows in scalars as well.
  constexpr unsigned shareOfArrays = 10;
  if (task.watch && task.proofEffort && hasArrays(module) &&
      !std::holds_alternative<DrawnSubject>(task.subject))
    options.proofEffort /= shareOfArrays;
  Outcome outcome = oracle.judge(module, *applied.module, subject.name(),
                                 applied.run, options);
  if (model)
    model->finish(task.subject, *applied.module, outcome);
  if (outcome.isFinding() && !applied.doubt.empty())
    return Outcome::inconclusive({Reason::UnreadableOutput}, applied.doubt);
  return outcome;
}

Outcome TaskRunner::operator()(const RunAloneTask &task) const {
  return oracle.compare(module, module, optionsFor(task.pipeline, task.inputs));
}

Outcome TaskRunner::operator()(const TransformTask &task) const {
  Applied applied = applySubject(task.subject, made, workspace);
  if (applied.outcome)
    return *applied.outcome;
  if (applied.run.status != PipelineRun::Succeeded)
    return {Verdict::Declined, Kind::None, applied.run.errors};
  result.after = printIR(*applied.module);
  return {Verdict::Pass};
}

Outcome TaskRunner::operator()(const EvaluateTask &task) const {
  auto results = runFunction(
      registry, module, {.entry = task.entry, .fuel = fuel}, llvm::nulls());
  if (!results)
    return Outcome::inconclusive(llvm::toString(results.takeError()));
  return {.verdict = Verdict::Pass, .actual = llvm::join(*results, "\n")};
}

static bool needsSoundScript(const Request &request, const Case &made) {
  const auto *check = std::get_if<CheckTask>(&request.task);
  return check && runsScript(storeSubject(check->subject, made)) &&
         (check->needsSoundScript ||
          std::holds_alternative<MutantSource>(request.source));
}

static Answer answer(const Request &request, llvm::Expected<Case> made,
                     Workspace &workspace) {
  if (!made)
    return {
        {{Verdict::Unreadable, Kind::None, llvm::toString(made.takeError())}}};
  ModuleOp module = *made->module;
  // Otherwise the first pass would be blamed. Files and kernels are verified.
  if (!std::holds_alternative<FileSource>(request.source) &&
      !std::holds_alternative<KernelSource>(request.source) &&
      failed(verifyWithScopes(module)))
    return {{{Verdict::Unreadable, Kind::None, "Assay generated invalid IR"}}};
  workspace.stage.enter(Stage::Checking);
  Answer result{{.ops = countOps(module),
                 .features = made->features,
                 .furtherFeatures = made->furtherFeatures}};
  if (request.wantsOpNames)
    module.getBody()->walk([&](Operation *op) {
      result.opNames.append(op->getName().getStringRef()).push_back('\n');
    });

  std::optional<uint64_t> ration = rationOf(request.source, module);
  uint64_t fuel =
      std::min(workspace.environment.options.fuel, ration.value_or(UINT64_MAX));
  Signals traits = request.wantsTraits ? cornersOf(module) : Signals();
  result.outcome =
      std::visit(TaskRunner(workspace, *made, fuel, result), request.task);
  result.feedback.traits = std::move(traits);
  if (needsSoundScript(request, *made))
    result.outcome = excuseUnsoundScript(std::move(result.outcome), module,
                                         *workspace.environment.tables);
  if (ration && result.outcome.why.code == Reason::OutOfFuel) {
    result.outcome.why = {Reason::Rationed};
    result.outcome.reason =
        "a large mutant or a long run, of which only some are run";
  }
  return result;
}

static const ToolSubject *toolOf(const Request &request) {
  const auto *check = std::get_if<CheckTask>(&request.task);
  return check ? std::get_if<ToolSubject>(&check->subject) : nullptr;
}

/// The case of `request`. A tool is given text, so its case is what that text
/// parses to: in memory an op may lack a default that the parser fills in.
static llvm::Expected<Case> prepare(const Request &request,
                                    Workspace &workspace) {
  auto made = makeCase(request, workspace.context, workspace.environment);
  if (!made || !toolOf(request) ||
      std::holds_alternative<FileSource>(request.source))
    return made;
  if (auto error =
          parseChunk({.text = printIR(*made->module)}, workspace.context)
              .moveInto(made->module))
    return error;
  return made;
}

/// Gives a tool all of a batch at once, which saves starting it many times.
/// Returns the cases that were made for that, by their requests.
static std::map<const Request *, Case> prefetch(ArrayRef<Request> requests,
                                                Workspace &workspace) {
  std::map<const Request *, Case> cases;
  const ToolSubject *tool = requests.size() > 1 ? toolOf(requests[0]) : nullptr;
  if (!tool)
    return cases;
  std::vector<std::string> inputs;
  for (const Request &request : requests) {
    auto made = prepare(request, workspace);
    if (llvm::errorToBool(made.takeError()))
      continue;
    inputs.push_back(printIR(*made->module));
    cases.emplace(&request, std::move(*made));
  }
  workspace.tool.prefetch(
      tool->command, inputs,
      requests[0].passSeconds.value_or(workspace.environment.passSeconds));
  return cases;
}

/// Only the output of the case that crashes should be there afterwards.
static void forgetOutput() {
  if (lseek(STDERR_FILENO, 0, SEEK_CUR) > 0 && ftruncate(STDERR_FILENO, 0) == 0)
    lseek(STDERR_FILENO, 0, SEEK_SET);
}

void serve(int socket, Stage &stage, const Environment &environment,
           MLIRContext &context) {
  Workspace workspace(stage, environment, context);
  for (std::string message; receiveMessage(socket, message);) {
    Batch batch;
    WireReader{message}(batch);
    std::map<const Request *, Case> cases = prefetch(batch.requests, workspace);
    for (const Request &request : batch.requests) {
      forgetOutput();
      std::optional<WatchedPeers> peers;
      if (!std::exchange(batch.isolatesFirst, false))
        peers.emplace(stage);
      workspace.passSeconds =
          request.passSeconds.value_or(environment.passSeconds);
      stage.enter(Stage::Reading);
      auto ready = cases.extract(&request);
      Answer result = answer(request,
                             ready ? std::move(ready.mapped())
                                   : prepare(request, workspace),
                             workspace);
      stage.enter(Stage::Checking);
      WireWriter wire;
      wire(result);
      if (!sendMessage(socket, wire.bytes))
        return;
    }
  }
}

} // namespace assay
