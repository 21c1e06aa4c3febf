#include "assay/Reduce/ModelCutter.h"

#include "assay/Check/Oracle.h"
#include "assay/Execute/Channel.h"
#include "assay/Execute/Model/Cut.h"
#include "assay/Execute/Model/GivenInputs.h"
#include "assay/Execute/Model/ModelCheck.h"
#include "assay/Execute/Wire.h"
#include "assay/Execute/Workspace.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Activity.h"

#include <poll.h>

using namespace mlir;

namespace assay {

template <typename Wire>
static void transfer(Wire &wire, Narrowed &step) {
  Failure &failure = step.failure;
  wire(failure.text, failure.subject.pipeline, failure.subject.command,
       failure.outcome, step.isCut);
}

namespace {
/// The child's side.
class ModelCutter {
public:
  ModelCutter(int socket, Workspace &workspace)
      : socket(socket), workspace(workspace) {}

  void run(const Failure &whole, StringRef file);

private:
  void send(Narrowed step) const;
  void cut(NativeEntry &entry, const Culprit &culprit, const std::string &pass);
  /// What the subject's output does on the inputs of `cut`.
  Outcome check(const Cut &cut, const TestSubject &subject,
                NativeCompiler &compiler) const;

  int socket;
  Workspace &workspace;
};
} // namespace

void ModelCutter::send(Narrowed step) const {
  WireWriter wire;
  transfer(wire, step);
  sendMessage(socket, wire.bytes);
}

Outcome ModelCutter::check(const Cut &cut, const TestSubject &subject,
                           NativeCompiler &compiler) const {
  Case made;
  made.module = cut.module.get().clone();
  Applied applied = applySubject(subject, made, workspace);
  workspace.enterPass("");
  if (applied.outcome || applied.run.status != PipelineRun::Succeeded ||
      fingerprint(*made.module) == fingerprint(*applied.module))
    return {};
  return NativeEntry(compiler, cut.function)
      .check(*applied.module, cut.inputs, /*drawsMore=*/false);
}

/// Whether its text takes so little time to print that it is worth keeping.
static bool isHandy(const Cut &cut) {
  constexpr uint64_t mostBytes = 1 << 24;
  uint64_t bytes = 0;
  for (const Array &input : cut.inputs)
    bytes += input.bytes.size();
  cut.module.get().walk([&](Operation *op) {
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (auto dense = dyn_cast<DenseElementsAttr>(attribute.getValue()))
        bytes += dense.getRawData().size();
  });
  return bytes <= mostBytes;
}

void ModelCutter::cut(NativeEntry &entry, const Culprit &culprit,
                      const std::string &pass) {
  announce("looking for where the runs diverge");
  Capture capture = Capture::of(entry, *culprit.before, /*measuresNoise=*/true);
  std::optional<Divergence> place = findDivergence(
      capture, Capture::of(entry, *culprit.after, /*measuresNoise=*/false));
  if (place)
    tellUser((pass.empty() ? "Under the tool" : "After " + pass) + " " +
             StringRef(place->description).rtrim());
  searchCuts(capture, place ? place->op : nullptr, entry.compiler.facts,
             [&](const Cut &cut, bool isLast) {
               Outcome outcome = check(cut, culprit.subject, entry.compiler);
               if (outcome.isFinding() && (isLast || isHandy(cut))) {
                 FunctionOpInterface function = cut.function;
                 outcome.pass = pass;
                 outcome.entry = function.getName();
                 outcome.inputs = printArrays(cut.inputs, function);
                 outcome.compared = true;
                 send({{printIR(*cut.module), storeSubject(culprit.subject, {}),
                        outcome},
                       /*isCut=*/true});
               }
               return outcome.isFinding();
             });
}

void ModelCutter::run(const Failure &whole, StringRef file) {
  const Environment &environment = workspace.environment;
  const Registry &registry = *environment.tables;
  Case made;
  if (auto error = parseChunk({file.str(), whole.text}, workspace.context,
                              environment.limits)
                       .moveInto(made.module))
    return send({{.outcome = {Verdict::Unreadable, Kind::None,
                              llvm::toString(std::move(error))}}});
  Failure failure{printIR(*made.module), whole.subject};
  auto sendWith = [&](const Outcome &outcome) {
    send({{failure.text, failure.subject, outcome}});
  };
  CheckOptions options = withTarget(registry, environment.options,
                                    whole.subject.pipeline, *made.module);
  std::tie(options.entry, options.inputs) =
      std::pair(whole.outcome.entry, whole.outcome.inputs);
  // The ordinary reducer sees to the invariants.
  options.invariants.clear();
  TestSubject subject = loadSubject(whole.subject);
  ModelCheck model(workspace, made, options);
  if (std::optional<Outcome> refusal = model.prepare(subject))
    return sendWith(*refusal);
  Applied applied = applySubject(subject, made, workspace);
  workspace.enterPass("");
  Outcome outcome =
      applied.outcome ? *applied.outcome
                      : Oracle(registry.semantics(), registry.facts())
                            .judge(*made.module, *applied.module,
                                   whole.subject.name(), applied.run, options);
  NativeEntry *entry = model.wrongEntry();
  if (entry)
    outcome.inputs = printArrays(entry->lastInputs(), entry->function);
  sendWith(outcome);
  if (!entry)
    return;
  Culprit culprit = model.blame(subject, *applied.module, outcome);
  failure.subject = storeSubject(culprit.prefix, made);
  sendWith(outcome);
  cut(*entry, culprit, outcome.pass);
}

void cutModel(const Failure &whole, StringRef file,
              const Environment &environment, function_ref<bool()> isOutOfTime,
              function_ref<void(Narrowed)> onStep) {
  auto context = environment.makeContext();
  Child child(environment.childBytes, [&](int socket, Stage &stage) {
    Workspace workspace(stage, environment, *context);
    workspace.passSeconds = environment.passSeconds;
    stage.enter(Stage::Checking);
    ModelCutter(socket, workspace).run(whole, file);
  });
  for (bool hasAnswer = false; !isOutOfTime();) {
    pollfd socket{child.socket(), POLLIN, 0};
    bool isReady = poll(&socket, 1, 100) > 0;
    if (!isReady && !child.isOverdue())
      continue;
    std::string message;
    if (!isReady || !receiveMessage(child.socket(), message)) {
      if (!hasAnswer)
        onStep({{whole.text, whole.subject, child.postMortem()}});
      return;
    }
    Narrowed step;
    WireReader wire(message);
    transfer(wire, step);
    onStep(std::move(step));
    hasAnswer = true;
  }
}

} // namespace assay
