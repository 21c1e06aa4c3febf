// A script is drawn a step at a time, each for the payload that the steps
// before it have left. So drawing runs transforms, which may crash or hang. A
// worker draws in its own process, and in a fork only when it retries a case at
// which it has died. Any other process always forks.

#include "assay/Execute/Schedule.h"

#include "assay/Execute/Channel.h"
#include "assay/Execute/Child.h"
#include "assay/Execute/Peers.h"
#include "assay/Execute/Request.h"
#include "assay/Execute/Script.h"
#include "assay/Registry/Registry.h"
#include "assay/Registry/Schedules.h"
#include "assay/Support/Files.h"
#include "assay/Support/Validity.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

Subject scheduled(Subject subject) {
  if (subject.isTool() || runsScript(subject))
    return subject;
  std::vector<std::string> passes = splitPipeline(subject.pipeline);
  passes.insert(passes.begin(), scriptPass.str());
  return {llvm::join(passes, ",")};
}

static llvm::Expected<OwningOpRef<ModuleOp>>
parseScript(const Chunk &chunk, MLIRContext &context, const Limits &limits) {
  auto script = parseChunk(chunk, context, limits);
  if (script && !findScriptEntry(**script))
    return makeError(chunk.file +
                     ": error: a schedule needs a "
                     "`transform.named_sequence @__transform_main`");
  return script;
}

llvm::Expected<Schedule> readSchedule(StringRef path,
                                      const Environment &environment) {
  auto source = readSource(path, environment.limits);
  if (!source)
    return source.takeError();
  if (source->chunks.size() > 1)
    return makeError(path + ": error: a schedule is one module, but this file "
                            "is split into several");
  const Chunk &chunk = source->chunks[0];
  auto context = environment.makeContext();
  if (auto error = parseScript(chunk, *context, environment.limits).takeError())
    return error;
  return Schedule{chunk.text};
}

namespace {
/// In a fork, it sends each step before it tries it, and afterwards whether it
/// keeps it.
class ScriptDrawer {
public:
  static constexpr StringLiteral kept = "kept", dropped = "dropped";

  ScriptDrawer(ModuleOp module, const Registry &registry,
               const ChoiceBytes &source, std::optional<int> socket,
               Stage &stage)
      : payload(module.clone()), registry(registry), bytes(bytesOf(source)),
        choices(bytes), socket(socket), stage(stage) {}

  /// Gives the steps that it has kept.
  std::string run();

private:
  /// The module may have been drawn from the start of the same bytes.
  static std::vector<uint8_t> bytesOf(const ChoiceBytes &source) {
    std::vector<uint8_t> bytes = source.get();
    std::ranges::reverse(bytes);
    return bytes;
  }
  void tell(StringRef message) const {
    if (socket)
      sendMessage(*socket, message);
  }
  std::string drawStep(unsigned number);
  /// The payload after `step`; null if the step is of no use here.
  OwningOpRef<ModuleOp> tryStep(StringRef step);
  /// A death is the step's fault only while it `isApplying`.
  void watch(bool isApplying);

  OwningOpRef<ModuleOp> payload;
  const Registry &registry;
  std::vector<uint8_t> bytes;
  Choices choices;
  std::optional<int> socket;
  Stage &stage;
};
} // namespace

void ScriptDrawer::watch(bool isApplying) {
  // A hundred times what a step takes.
  constexpr double seconds = 0.2;
  stage.enter(isApplying && socket ? Stage::InPass : Stage::InPeer, scriptPass,
              seconds);
}

std::string ScriptDrawer::drawStep(unsigned number) {
  std::vector<Operation *> ops;
  payload->walk([&](Operation *op) {
    if (op->getParentOfType<FunctionOpInterface>())
      ops.push_back(op);
  });
  SmallVector<const ScheduleStep *> tickets;
  for (const ScheduleStep &step : registry.schedules().steps())
    if (llvm::any_of(ops, step.applies))
      tickets.append(step.weight, &step);
  if (tickets.empty())
    return "";
  const ScheduleStep &step = *choices.among(tickets);
  StepWriter writer(*payload, number, choices);
  step.write(choices.among(llvm::filter_to_vector(ops, step.applies)), writer);
  return writer.text();
}

OwningOpRef<ModuleOp> ScriptDrawer::tryStep(StringRef step) {
  auto script = parseChunk({.text = scriptOf(step)}, *payload->getContext());
  if (llvm::errorToBool(script.takeError()))
    return nullptr;
  OwningOpRef<ModuleOp> after = payload->clone();
  ScriptRun run = runWithConditions(**script, *after, registry,
                                    [&](bool starts) { watch(starts); });
  constexpr bool ignoresConstants = true;
  if (run != ScriptRun::Succeeded ||
      fingerprint(*after, ignoresConstants) ==
          fingerprint(*payload, ignoresConstants))
    return nullptr;
  return after;
}

std::string ScriptDrawer::run() {
  ScopedDiagnosticHandler quiet(payload->getContext(), [](Diagnostic &) {});
  constexpr unsigned attempts = 20;
  // Unrolling multiplies the ops, and each further step costs as they do.
  const uint64_t mostOps = countOps(*payload) + 400;
  unsigned wanted = choices.oneOf({1, 2, 2, 3, 3, 4, 5, 6});
  std::string steps;
  for (unsigned number = 0; number < attempts && wanted > 0; ++number) {
    watch(false);
    std::string step = drawStep(number);
    if (step.empty())
      break;
    tell(step);
    OwningOpRef<ModuleOp> after = tryStep(step);
    tell(after ? kept : dropped);
    if (!after)
      continue;
    steps += step;
    if (failed(verifyWithScopes(*after)) || countOps(*after) > mostOps)
      break;
    payload = std::move(after);
    --wanted;
  }
  return steps;
}

/// A step that crashes is kept, to do so again as the subject. A hang costs as
/// much as hundreds of cases, so only some are.
static bool keepsFatalStep(Child &child, const ChoiceBytes &source) {
  constexpr uint64_t oneIn = 16;
  return child.doing() == Stage::InPass &&
         (child.postMortem().kind != Kind::Hang || source.index % oneIn == 1);
}

static std::string drawScript(ModuleOp module, const ChoiceBytes &source,
                              const Environment &environment) {
  MLIRContext &context = *module.getContext();
  // Once here, and not in every fork.
  loadScriptDialect(context);
  const Registry &registry = *environment.tables;
  if (arePeersWatched())
    return scriptOf(runPeers(context, [&](Stage *stage) {
      return ScriptDrawer(module, registry, source, std::nullopt, *stage).run();
    }));
  Child child(environment.childBytes, [&](int socket, Stage &stage) {
    ScriptDrawer(module, registry, source, socket, stage).run();
  });
  std::string steps, step, fate;
  while (receiveMessage(child.socket(), step)) {
    bool isKept = receiveMessage(child.socket(), fate)
                      ? fate == ScriptDrawer::kept
                      : keepsFatalStep(child, source);
    if (isKept)
      steps += step;
  }
  return scriptOf(steps);
}

llvm::Error addSchedule(ModuleOp module, const Schedule &schedule,
                        const Environment &environment) {
  if (findScriptEntry(module))
    return llvm::Error::success();
  Chunk chunk{"<schedule>", schedule.script};
  if (chunk.text.empty())
    chunk.text = drawScript(module, schedule.choices, environment);
  auto script = parseScript(chunk, *module.getContext(), environment.limits);
  if (!script)
    return script.takeError();
  embedScript(module, **script, environment.tables->facts());
  return llvm::Error::success();
}

} // namespace assay
