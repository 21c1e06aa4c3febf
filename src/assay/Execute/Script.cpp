#include "assay/Execute/Script.h"

#include "assay/Registry/Registry.h"
#include "assay/Registry/Schedules.h"
#include "assay/Support/Walk.h"
#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

using namespace mlir;
using transform::TransformDialect;

namespace assay {

bool runsScript(const Subject &subject) {
  return StringRef(subject.name()).contains(scriptPass);
}

void loadScriptDialect(MLIRContext &context) {
  context.getOrLoadDialect(TransformDialect::getDialectNamespace());
}

Operation *findScriptEntry(ModuleOp module) {
  return findOp(module, [](Operation *op) {
    auto function = dyn_cast<FunctionOpInterface>(op);
    return function && !function.isExternal() &&
           isa<transform::TransformOpInterface>(op) &&
           function.getName() ==
               TransformDialect::kTransformEntryPointSymbolName;
  });
}

std::string scriptOf(StringRef steps) {
  return ("module attributes {" + TransformDialect::kWithNamedSequenceAttrName +
          "} {\ntransform.named_sequence @" +
          TransformDialect::kTransformEntryPointSymbolName + "(" +
          StepWriter::root + ": " + StepWriter::anyOp +
          " {transform.readonly}) {\n" + steps + "transform.yield\n}\n}\n")
      .str();
}

/// A script, or a module of nothing else.
static bool isScript(Operation &op, const Facts &facts) {
  auto module = dyn_cast<ModuleOp>(op);
  if (!module)
    return facts.hasRole(&op, OpRole::Script);
  return !module.getBody()->empty() &&
         llvm::all_of(*module.getBody(),
                      [&](Operation &inner) { return isScript(inner, facts); });
}

void embedScript(ModuleOp module, ModuleOp source, const Facts &facts) {
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  Operation *entry = findScriptEntry(source);
  auto holder = ModuleOp::create(builder, entry->getLoc());
  holder->setAttr(TransformDialect::kWithNamedSequenceAttrName,
                  builder.getUnitAttr());
  for (Operation &op : *entry->getBlock())
    if (isScript(op, facts))
      holder.push_back(op.clone());
}

ScriptsSetAside::ScriptsSetAside(ModuleOp module, const Facts &facts)
    : module(module) {
  for (auto [place, op] : llvm::enumerate(*module.getBody()))
    if (isScript(op, facts))
      scripts.emplace_back(place, &op);
  for (auto [place, script] : scripts)
    script->remove();
}

ScriptsSetAside::~ScriptsSetAside() {
  Block::OpListType &ops = module.getBody()->getOperations();
  for (auto [place, script] : scripts)
    ops.insert(std::next(ops.begin(), std::min(place, ops.size())), script);
}

static SmallVector<Operation *>
payloadOf(Operation &step, unsigned operand,
          const transform::TransformState &state) {
  bool isHandle = operand < step.getNumOperands() &&
                  isa<transform::TransformHandleTypeInterface>(
                      step.getOperand(operand).getType());
  if (!isHandle)
    return {};
  return llvm::to_vector(state.getPayloadOps(step.getOperand(operand)));
}

static bool meetsCondition(Operation &step, const Schedules &schedules,
                           const transform::TransformState &state) {
  Schedules::Condition condition = schedules.conditionOf(&step);
  if (!condition)
    return true;
  SmallVector<Operation *> seconds = payloadOf(step, 1, state);
  return llvm::all_of(payloadOf(step, 0, state), [&](Operation *target) {
    return condition({&step, target, seconds.empty() ? nullptr : seconds[0]});
  });
}

ScriptRun runWithConditions(ModuleOp script, ModuleOp payload,
                            const Registry &registry,
                            function_ref<void(bool)> onApply) {
  const Schedules &schedules = registry.schedules();
  Operation *entry = findScriptEntry(script);
  // Only the entry's own ops can be stopped at.
  if (findOp(script, [&](Operation *op) {
        return op->getParentOp() != entry && schedules.conditionOf(op);
      }))
    return ScriptRun::Unsound;
  if (!entry || entry->getRegion(0).getNumArguments() != 1)
    return ScriptRun::Failed;
  Region &body = entry->getRegion(0);
  transform::TransformState state =
      transform::detail::makeTransformStateForTesting(&body, payload);
  if (failed(state.mapBlockArguments(body.getArgument(0), {payload})))
    return ScriptRun::Failed;
  for (Operation &step : body.front().without_terminator()) {
    if (!meetsCondition(step, schedules, state))
      return ScriptRun::Unsound;
    auto transform = dyn_cast<transform::TransformOpInterface>(step);
    if (onApply)
      onApply(true);
    if (!transform || failed(state.applyTransform(transform).checkAndReport()))
      return ScriptRun::Failed;
    if (onApply)
      onApply(false);
  }
  return ScriptRun::Succeeded;
}

Outcome excuseUnsoundScript(Outcome outcome, ModuleOp module,
                            const Registry &registry) {
  if (!outcome.isFinding())
    return outcome;
  ScopedDiagnosticHandler quiet(module.getContext(), [](Diagnostic &) {});
  OwningOpRef<ModuleOp> copy = module.clone();
  if (runWithConditions(*copy, *copy, registry) != ScriptRun::Unsound)
    return outcome;
  Outcome excused = Outcome::inconclusive(
      {Reason::Doubtful},
      "the script has a step that need not keep this payload's meaning");
  excused.changed = outcome.changed;
  excused.fired = outcome.fired;
  return excused;
}

} // namespace assay
