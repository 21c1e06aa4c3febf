// The ops that only state an assumption. Breaking one is undefined no sooner
// than at an access through its result, whereas breaking an `llvm.intr.assume`
// is so at once. So it is the accesses that carry the hints.

#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "assay/Transforms/Lowering/TargetLayout.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::lowering {

void BodyLowering::inheritHints(Value view, Value source) {
  if (auto known = hints.find(source); known != hints.end())
    hints.insert({view, Hints(known->second)});
}

/// The vector that a `vector.type_cast` shows is aligned only as its lanes are.
static void limitAlignment(BodyLowering &body, Value memref,
                           Operation *access) {
  auto vector = dyn_cast<VectorType>(getElementTypeOrSelf(memref));
  if (!vector || access->getAttr("alignment"))
    return;
  Type lane = body.emitter.convertType(vector.getElementType());
  if (lane.isIntOrFloat())
    access->setAttr(
        "alignment",
        body.emitter.getBuilder().getI64IntegerAttr(getLaneAlignment(
            body.emitter.getConverter().getDataLayout(), lane)));
}

void BodyLowering::applyHints(Value memref, Operation *access) {
  if (survey.castsToVectors)
    limitAlignment(*this, memref, access);
  auto known = hints.find(memref);
  if (known == hints.end())
    return;
  Hints &given = known->second;
  if (given.scopes) {
    auto scoped = cast<LLVM::AliasAnalysisOpInterface>(access);
    scoped.setAliasScopes(given.scopes);
    scoped.setNoAliasScopes(given.otherScopes);
  }
  if (!given.aligned || given.assumedIn == access->getBlock())
    return;
  given.assumedIn = access->getBlock();
  OpBuilder &builder = emitter.getBuilder();
  OpBuilder::InsertionGuard guard(builder);
  builder.setInsertionPoint(access);
  Value holds = build.integer(builder.getI1Type(), 1);
  emitter.create<LLVM::AssumeOp>(
      holds, LLVM::AssumeAlignTag(), given.aligned,
      build.integer(builder.getI64Type(), given.alignment));
}

static void passOn(BodyLowering &body, Operation *op) {
  for (auto [result, operand] :
       llvm::zip_equal(op->getResults(), op->getOperands())) {
    body.defineRanked(result, body.getRanked(operand));
    body.inheritHints(result, operand);
  }
}

static void lowerAssumeAlignment(BodyLowering &body,
                                 memref::AssumeAlignmentOp op) {
  passOn(body, op);
  // With an offset, upstream takes the op to speak of the first element, and
  // its definition of the buffer.
  const Descriptor &memref = body.getRanked(op);
  if (!memref.offset.is(0))
    return;
  Hints &hints = body.hints[op];
  hints.aligned = memref.aligned;
  hints.alignment = op.getAlignment();
  hints.assumedIn = nullptr;
}

/// Not by `separate_storage`, which two halves of one buffer would break. The
/// declarations confine each scope to one trip of any loop around it.
static void lowerDistinctObjects(BodyLowering &body,
                                 memref::DistinctObjectsOp op) {
  // Each access lists all other scopes, and LLVM compares those lists.
  constexpr unsigned mostScopes = 64;
  passOn(body, op);
  if (op.getNumResults() < 2)
    return;
  auto hinted = op.getResults().take_front(mostScopes);
  auto domain = LLVM::AliasScopeDomainAttr::get(op.getContext());
  SmallVector<Attribute> scopes;
  while (scopes.size() < hinted.size()) {
    auto scope = LLVM::AliasScopeAttr::get(domain);
    body.emitter.create<LLVM::NoAliasScopeDeclOp>(scope);
    scopes.push_back(scope);
  }
  for (auto [result, scope] : llvm::zip_equal(hinted, scopes)) {
    SmallVector<Attribute> others = scopes;
    llvm::erase(others, scope);
    Hints &hints = body.hints[result];
    hints.scopes = ArrayAttr::get(op.getContext(), scope);
    hints.otherScopes = ArrayAttr::get(op.getContext(), others);
  }
}

void addHintRules(Rules &rules) {
  rules.add<lowerAssumeAlignment>();
  rules.add<lowerDistinctObjects>();
}

} // namespace assay::lowering
