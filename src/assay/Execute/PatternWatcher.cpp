#include "assay/Execute/PatternWatcher.h"

#include "assay/Execute/Steps.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Rewrite/PatternApplicator.h"

using namespace mlir;

namespace assay {

namespace {
/// The surroundings of an op before a pattern is tried on it. MLIR does not say
/// whether a pattern applied, and a look at the whole module for each try would
/// take quadratic time.
class Site {
public:
  explicit Site(Operation *op);
  bool hasChanged() const;

private:
  /// From the op outwards. Any but the last may have been freed since.
  SmallVector<Operation *, 8> path;
  llvm::hash_code stamp;
};
} // namespace

/// A hash of the addresses of all that is in `root`, beside it or uses it.
static llvm::hash_code stampOf(Operation *root) {
  llvm::hash_code stamp =
      llvm::hash_combine(root->getPrevNode(), root->getNextNode());
  for (Value result : root->getResults())
    stamp = llvm::hash_combine(stamp, result.use_begin().getOperand());
  root->walk([&](Operation *op) {
    stamp = llvm::hash_combine(stamp, op, op->getRawDictionaryAttrs(),
                               op->hashProperties());
    for (Value operand : op->getOperands())
      stamp = llvm::hash_combine(stamp, operand);
    for (Type type : op->getResultTypes())
      stamp = llvm::hash_combine(stamp, type);
    for (Block *successor : op->getSuccessors())
      stamp = llvm::hash_combine(stamp, successor);
  });
  return stamp;
}

static bool holds(Operation *parent, const Operation *child) {
  for (Region &region : parent->getRegions())
    for (Block &block : region)
      for (Operation &op : block)
        if (&op == child)
          return true;
  return false;
}

Site::Site(Operation *op)
    : stamp(op->getParentOp() ? stampOf(op) : llvm::hash_code(0)) {
  for (; op; op = op->getParentOp())
    path.push_back(op);
}

bool Site::hasChanged() const {
  // Nothing can tell whether an op without a parent still exists.
  if (path.size() == 1)
    return false;
  for (size_t depth = path.size() - 1; depth > 0; --depth)
    if (!holds(path[depth], path[depth - 1]))
      return true;
  return stampOf(path[0]) != stamp;
}

static constexpr StringLiteral unnamed = "unnamed pattern of ";

bool isUnnamed(StringRef pattern) { return pattern.starts_with(unnamed); }

static SmallString<128> patternOf(const tracing::Action &action,
                                  Operation *op) {
  SmallString<128> text;
  llvm::raw_svector_ostream stream(text);
  action.print(stream);
  SmallString<128> name = text.str().split("pattern: ").second;
  if (name.empty())
    name = {unnamed, op->getName().getStringRef()};
  return name;
}

PatternWatcher::PatternWatcher(MLIRContext &context, PatternFilter filter)
    : context(context), filter(std::move(filter)) {
  context.registerActionHandler(
      [this](function_ref<void()> apply, const tracing::Action &action) {
        if (action.getTag() == ApplyPatternAction::tag)
          tryPattern(apply, action);
        else
          apply();
      });
}

PatternWatcher::~PatternWatcher() { context.registerActionHandler(nullptr); }

void PatternWatcher::tryPattern(function_ref<void()> apply,
                                const tracing::Action &action) {
  auto *op = cast<Operation *>(action.getContextIRUnits().front());
  SmallString<128> name = patternOf(action, op);
  if (llvm::is_contained(filter.skipped, name.str()))
    return;
  if (tries++ >= filter.limit) {
    if (firstCutOff.empty())
      firstCutOff = name.str();
    return;
  }
  OperationName root = op->getName();
  // Hardly a pattern is meant for a return, so one that meets it meets any op.
  bool isBroad = isStructured(root) ||
                 (op->hasTrait<OpTrait::ReturnLike>() &&
                  isa_and_present<FunctionOpInterface>(op->getParentOp()));
  Site site(op);
  apply();
  PatternUse &use = uses[name];
  if (use.tried++ == 0)
    use.root = root.getStringRef();
  use.isBroad |= isBroad;
  if (site.hasChanged()) {
    ++use.fired;
    roots.insert(root);
  }
}

void PatternWatcher::report(Feedback &feedback) const {
  for (const auto &[name, use] : uses)
    feedback.patterns.emplace_back(use).name = name;
  std::ranges::sort(feedback.patterns, {}, &PatternUse::name);
  feedback.firstCutOff = firstCutOff;
  for (OperationName root : roots)
    feedback.actedOn.insert(root.getStringRef().str());
}

} // namespace assay
