#include "assay/Campaign/Finding.h"

#include "assay/Check/FailureSignature.h"
#include "assay/Registry/Registry.h"

using namespace mlir;

namespace assay {

static bool isTelling(Operation *op, const Facts &facts) {
  bool onlyYields =
      op->hasTrait<OpTrait::IsTerminator>() && !op->hasSuccessors();
  return !onlyYields && !op->hasTrait<OpTrait::ConstantLike>() &&
         !isa<ModuleOp>(op) && !facts.hasRole(op, OpRole::Plumbing);
}

OpSet tellingOps(ModuleOp module, const Facts &facts) {
  OpSet ops;
  module.walk([&](Operation *op) {
    if (isTelling(op, facts))
      ops.insert(op->getName().getStringRef().str());
  });
  return ops;
}

void Finding::survey(const Environment &environment) {
  auto context = environment.makeContext();
  auto module = parseChunk({.text = text}, *context, environment.limits);
  if (!module)
    return llvm::consumeError(module.takeError());
  ops = tellingOps(**module, environment.tables->facts());
  opCount = countOps(**module);
}

bool Finding::isLike(const Outcome &other) const {
  return FailureSignature(outcome) == FailureSignature(other);
}

/// Whether two crashes have one stack, which names more than what runs any
/// pass.
static bool haveSameStack(const Outcome &one, const Outcome &other) {
  StringRef stack = StringRef(one.details).trim(),
            top = stack.split('\n').first;
  return one.kind == Kind::Crash && !stack.empty() &&
         stack == StringRef(other.details).trim() &&
         !top.contains("::detail::") && !top.contains("PassManager") &&
         !top.contains("PatternApplicator");
}

bool Finding::explains(const Outcome &other, const OpSet &otherOps) const {
  return isLike(other) && (haveSameStack(outcome, other) ||
                           std::ranges::includes(otherOps, ops));
}

bool Finding::hasSameCause(const Finding &other) const {
  return explains(other.outcome, other.ops) || other.explains(outcome, ops);
}

} // namespace assay
