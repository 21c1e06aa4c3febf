#include "assay/Prove/PathTracker.h"

#include "assay/Check/Leaves.h"
#include "assay/Interpreter/Semantics.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace assay {

Term Path::inputs(TermGraph &graph) const {
  Term all = graph.truth(true);
  for (const Condition &condition : conditions)
    all = all & condition.holds;
  return all;
}

Term Path::inputsIfDefined(Term rest) const {
  for (auto [holds, steers] : llvm::reverse(conditions))
    rest = steers ? holds & rest : ~holds | rest;
  return rest;
}

PathTracker::PathTracker(const TermTable &table, TermGraph &graph, Path &path)
    : table(table), graph(graph), path(path) {
  active = this;
}

PathTracker::~PathTracker() { active = nullptr; }

void PathTracker::lackTerm() {
  if (path.obstacle.empty())
    path.obstacle =
        current ? "no term for " + current->getName().getStringRef().str()
                : lostTerm.str();
}

void PathTracker::require(Term condition, bool steers) {
  if (!condition.isAlways() && required.insert(condition.id()).second)
    path.conditions.push_back({condition, steers});
}

void PathTracker::pin(const Datum &value) {
  const Symbolic *terms = attachedTerms(value);
  if (!terms) {
    if (path.obstacle.empty())
      path.obstacle = lostTerm;
    return;
  }
  require(value.isPoison() ? terms->isPoison : ~terms->isPoison, true);
  if (!value.isPoison())
    require(terms->bits.eq(graph.constant(value.integer(terms->bits.width()))),
            true);
}

Datum PathTracker::pinCase(const Datum &value, ArrayRef<APInt> cases) {
  const Symbolic *terms = attachedTerms(value);
  if (!terms || value.isPoison())
    return value;
  unsigned width = terms->bits.width();
  require(~terms->isPoison, true);
  for (const APInt &one : cases) {
    Term matches = terms->bits.eq(graph.constant(one));
    require(value.integer(width) == one ? matches : ~matches, true);
  }
  return withoutTerms(value, width);
}

void PathTracker::resize(const Datum &source, Datum &result, unsigned width,
                         bool isSigned) {
  if (const Symbolic *terms = attachedTerms(source))
    result = withTerms(result, {isSigned ? terms->bits.sextOrTrunc(width)
                                         : terms->bits.zextOrTrunc(width),
                                terms->isPoison});
}

/// Whether the values of `type`, or its elements, are pointers or the like:
/// single scalars that are no numbers.
static bool holdsHandles(Type type, Decoder &code) {
  Type element = getElementTypeOrSelf(type);
  return !isObservable(element) && code.format(element).kind == Format::Scalar;
}

/// Whether all that `op` computes goes through `Tracker::compute`.
static bool isKernelOnScalars(Operation *op, Decoder &code) {
  auto holdsScalars = [&](Type type) {
    return code.format(getElementTypeOrSelf(type)).kind == Format::Scalar;
  };
  return code.program.semantics().findKernel(op->getName().getStringRef()) &&
         llvm::all_of(op->getOperandTypes(), holdsScalars);
}

PathTracker::Guard PathTracker::guardFor(Operation *op, Frame &frame) const {
  std::optional<TermRole> role = table.roleOf(op);
  bool computes = isKernelOnScalars(op, frame.code);
  Guard guard;
  // Without symbolic operands, such an op gives the same on the whole path.
  guard.mayRun =
      role || computes || (op->getNumRegions() == 0 && isMemoryEffectFree(op));
  for (Value operand : op->getOperands()) {
    Slot slot = frame.code[operand];
    bool isInteger = operand.getType().isIntOrIndex();
    if (!role && !computes)
      guard.forbidden.push_back(slot);
    else if (holdsHandles(operand.getType(), frame.code) ||
             (isInteger && role == TermRole::ReadsOperands))
      guard.pinned.push_back(slot);
    else if (isInteger && !computes)
      guard.pinnedIfPoison.push_back(slot);
  }
  return guard;
}

void PathTracker::apply(const Guard &guard, Frame &frame) {
  auto settle = [&](Datum &scalar) {
    notice(scalar);
    if (const Symbolic *terms = attachedTerms(scalar))
      scalar = withoutTerms(scalar, terms->bits.width());
  };
  for (Slot slot : guard.pinned)
    updateScalars(frame[slot], settle);
  for (Slot slot : guard.pinnedIfPoison)
    if (frame[slot].isPoison())
      settle(frame[slot]);
  bool isBlocked = !guard.mayRun;
  for (Slot slot : guard.forbidden)
    forEachScalar(frame[slot], [&](const Datum &scalar) {
      isBlocked |= isSymbolic(scalar);
    });
  if (isBlocked)
    lackTerm();
}

bool PathTracker::run(const Step &step, Operation *op, Frame &frame) {
  llvm::SaveAndRestore running(current, op);
  auto [guard, isNew] = guards.try_emplace(op);
  if (isNew)
    guard->second = guardFor(op, frame);
  apply(guard->second, frame);
  if (frame.code.indexWidth() < 64 && path.obstacle.empty())
    path.obstacle = "no terms for an index of under 64 bits";
  if (!path.obstacle.empty())
    return frame.machine.unsupported(path.obstacle);
  return step(frame);
}

std::optional<TermLane> PathTracker::readOperands(Kernel kernel,
                                                  const Lane &lane) {
  TermLane in{kernel, lane, {}, {}, graph.truth(false), graph.truth(false)};
  for (unsigned i = 0; i < lane.operandCount; ++i) {
    std::optional<Symbolic> terms =
        termsOf(lane.operand(i), lane.type(i), graph);
    if (!terms)
      return std::nullopt;
    path.fixesOpenValue |=
        (lane.operand(i).taint & openTaints) && !terms->isPoison.isAlways();
    in.operands.push_back(terms->bits);
    in.poisons.push_back(terms->isPoison);
    in.poisonIf(terms->isPoison);
  }
  return in;
}

/// What `kernel` gives in this run.
static Datum computePlainly(Kernel kernel, const Lane &lane) {
  Lane plain = lane;
  plain.taint = 0;
  SmallVector<Datum, 3> operands(lane.operandCount);
  for (auto [i, operand] : llvm::enumerate(operands)) {
    operand = lane.operand(i);
    if (isSymbolic(operand))
      operand = withoutTerms(operand, lane.type(i).width);
    plain.bind(i, operand);
  }
  return kernel(plain);
}

static bool hasAggregateOperand(const Lane &lane) {
  return llvm::any_of(llvm::seq(lane.operandCount), [&](unsigned i) {
    return dynamic_cast<const Aggregate *>(lane.operand(i).object.get());
  });
}

Datum PathTracker::compute(Kernel kernel, const Lane &lane) {
  // The other lanes of an op are computed even once one has ended the run.
  bool hasEnded = lane.machine->fault.has_value();
  Datum result = computePlainly(kernel, lane);
  if (hasEnded)
    return result;
  TermKernel term = hasAggregateOperand(lane) ? nullptr : table.find(kernel);
  std::optional<TermLane> in = term ? readOperands(kernel, lane) : std::nullopt;
  if (term && !in && path.obstacle.empty())
    path.obstacle = lostTerm;
  Term bits = in ? term(*in) : Term();
  // A lane has the type of the first result only.
  if (bits.isNull() ||
      (lane.resultIndex == 0 && bits.width() != lane.resultType.width)) {
    lackTerm();
    return result;
  }
  require(~in->undefined, false);
  path.endsUndefined = lane.machine->fault.has_value();
  if (in->freedoms) {
    Path::Freedoms &known =
        path.freedoms.try_emplace(bits.id(), Path::Freedoms{~0U, 0})
            .first->second;
    known = {known.ofAll & *in->freedoms, known.ofAny | *in->freedoms};
  }
  // The other taints are those of this run. The terms say it for all.
  result.taint &= Poison;
  return withTerms(result, {bits, in->poison});
}

} // namespace assay
