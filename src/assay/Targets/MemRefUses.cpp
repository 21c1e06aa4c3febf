#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "assay/Targets/Counts.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Firing.h"
#include "assay/Targets/Invariants.h"
#include "assay/Targets/Replacement.h"
#include "assay/Targets/Survival.h"
#include "assay/Targets/Targets.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace assay {

static constexpr StringLiteral normalizePass = "assay-normalize-memrefs";
static constexpr StringLiteral remapPass = "assay-remap-memref";
static constexpr StringLiteral doublePass = "assay-double-buffer";
static constexpr StringLiteral remapMark = "assay.remap";
static constexpr StringLiteral doubledMark = "assay.double_buffered";

static bool hasSucceeded(const Transformation &done) {
  return done.run.status == PipelineRun::Succeeded;
}

template <typename... OpTypes>
static SmallVector<Operation *> opsIn(ModuleOp module) {
  SmallVector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (isa<OpTypes...>(op))
      ops.push_back(op);
  });
  return ops;
}

static SmallVector<Operation *> allocationsIn(ModuleOp module) {
  return opsIn<memref::AllocOp, memref::AllocaOp>(module);
}

static MemRefType typeOf(Operation *allocation) {
  return cast<MemRefType>(allocation->getResult(0).getType());
}

static bool hasLayout(Type type) {
  auto memref = dyn_cast<MemRefType>(type);
  return memref && !memref.getLayout().isIdentity();
}

static bool hasLayouts(Operation *op) {
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (llvm::any_of(block.getArgumentTypes(), hasLayout))
        return true;
  return llvm::any_of(op->getResultTypes(), hasLayout);
}

static bool hasRemap(Operation *op) {
  return bool(op->getDiscardableAttr(remapMark));
}

/// Alignment and whatever else no pass has a reason to touch.
static DictionaryAttr lastingAttributes(Operation *allocation) {
  NamedAttrList attributes(allocation->getAttrDictionary());
  attributes.erase(remapMark);
  attributes.erase(doubledMark);
  attributes.erase("operandSegmentSizes");
  return attributes.getDictionary(allocation->getContext());
}

static Problem allocationsSurvive(const Transformation &done) {
  auto before = allocationsIn(done.before), after = allocationsIn(done.after);
  if (before.size() != after.size())
    return "the number of allocations changed";
  for (auto [old, now] : llvm::zip_equal(before, after)) {
    if (old->getName() != now->getName() ||
        typeOf(old).getElementType() != typeOf(now).getElementType() ||
        typeOf(old).getMemorySpace() != typeOf(now).getMemorySpace())
      return "an allocation changed its kind, element type or memory space";
    if (lastingAttributes(old) != lastingAttributes(now))
      return "an allocation changed its alignment or another attribute";
  }
  return std::nullopt;
}

static Problem signaturesStay(const Transformation &done) {
  PassText pass = passOf(done);
  bool keepsPublic = !isSet(pass, "public", true);
  auto before = opsIn<func::FuncOp>(done.before);
  auto after = opsIn<func::FuncOp>(done.after);
  if (before.size() != after.size())
    return "the number of functions changed";
  for (auto [oldOp, newOp] : llvm::zip_equal(before, after)) {
    auto old = cast<func::FuncOp>(oldOp);
    bool mayChange = pass.name == normalizePass && !old.isDeclaration() &&
                     (!isExported(old) || !keepsPublic);
    if (!mayChange &&
        old.getFunctionType() != cast<func::FuncOp>(newOp).getFunctionType())
      return ("the type of @" + old.getName() + " changed").str();
  }
  return std::nullopt;
}

static Problem doneOrExplained(const Transformation &done) {
  if (!hasSucceeded(done) || !done.run.remarks.empty())
    return std::nullopt;
  std::string pass = passOf(done).name;
  if (pass == normalizePass && findOp(done.after, hasLayouts))
    return "a layout is left, and no remark says why";
  if (pass == remapPass && findOp(done.after, hasRemap))
    return "an assay.remap is left, and no remark says why";
  return std::nullopt;
}

static bool isDoubled(MemRefType old, MemRefType now) {
  return now.getRank() > 0 && now.getDimSize(0) == 2 &&
         now.getShape().drop_front() == old.getShape();
}

/// Whether an unknown op, which may run `user` at any time, stands between it
/// and the nearest loop.
static bool mayOutliveIteration(Operation *user) {
  Operation *loop = user->getParentOfType<LoopLikeOpInterface>();
  if (!loop || isa<memref::DeallocOp, memref::DimOp, memref::RankOp>(user))
    return false;
  while (user != loop && user->isRegistered())
    user = user->getParentOp();
  return user != loop;
}

/// Whether `user` promises an alignment that only some elements have.
static bool isPinnedByAlignment(Operation *user) {
  constexpr uint64_t widestElement = 16;
  auto alignment = user->getAttrOfType<IntegerAttr>("alignment");
  return alignment && alignment.getValue().ugt(widestElement);
}

static Problem checkUnsafeStays(const Transformation &done) {
  bool doubles = passOf(done).name == doublePass;
  for (auto [old, now] :
       llvm::zip(allocationsIn(done.before), allocationsIn(done.after))) {
    if (typeOf(old) == typeOf(now))
      continue;
    if (llvm::any_of(old->getUsers(), isPinnedByAlignment))
      return "a buffer has moved under an access that promises an alignment";
    if (doubles && (hasLayout(typeOf(old)) || hasRemap(old)))
      return "a buffer with a layout or a remap was doubled";
    if (doubles && llvm::any_of(old->getUsers(), mayOutliveIteration))
      return "a buffer that an unknown op may use later was doubled";
  }
  return std::nullopt;
}

static Problem checkMemRefPassFires(const Transformation &done) {
  std::string pass = passOf(done).name;
  SmallVector<Operation *> before = allocationsIn(done.before);
  if (!hasSucceeded(done)) {
    bool hasExcuse = findOp(done.before, [&](Operation *op) {
      return hasRemap(op) &&
             !(llvm::is_contained(before, op) && firing::mustBeRemapped(op));
    });
    return hasExcuse ? Problem() : "the pass fails, and has no reason to";
  }
  for (auto [old, now] : llvm::zip(before, allocationsIn(done.after))) {
    if (pass == normalizePass && hasLayout(typeOf(now)) &&
        firing::mustBeNormalized(old, isSet(passOf(done), "public", true)))
      return "a buffer with only plain uses keeps its layout";
    if (pass == remapPass && hasRemap(now) && firing::mustBeRemapped(old))
      return "a one-to-one remap of a buffer with only plain uses is left";
    if (pass == doublePass && !now->hasAttr(doubledMark) &&
        firing::mustBeDoubled(old))
      return "a buffer that each iteration rewrites is not doubled";
  }
  return std::nullopt;
}

static Problem newShapesFit(const Transformation &done) {
  bool doubles = passOf(done).name == doublePass;
  for (auto [old, now] :
       llvm::zip(allocationsIn(done.before), allocationsIn(done.after))) {
    if (typeOf(old) == typeOf(now))
      continue;
    if (hasLayout(typeOf(now)))
      return "an allocation was given a new type with a layout";
    if (doubles && !isDoubled(typeOf(old), typeOf(now)))
      return "an allocation's new shape is not 2 and then its old one";
  }
  return std::nullopt;
}

/// Whether `op` makes a plain buffer whose contents are used in one loop only.
static bool looksLikeScratch(Operation *op) {
  if (!isa<memref::AllocOp, memref::AllocaOp>(op) || hasLayouts(op) ||
      hasRemap(op))
    return false;
  Operation *loop = nullptr;
  for (Operation *user : op->getUsers()) {
    if (isa<memref::DeallocOp, memref::DimOp, memref::RankOp>(user))
      continue;
    Operation *outer = op->getBlock()->findAncestorOpInBlock(*user);
    if (!outer || !isa<LoopLikeOpInterface>(outer) || (loop && loop != outer))
      return false;
    loop = outer;
  }
  return loop && op->getResult(0).hasNUsesOrMore(2);
}

static bool allocatesLayout(Operation *op) {
  return isa<memref::AllocOp, memref::AllocaOp>(op) && hasLayouts(op) &&
         !hasRemap(op);
}

/// Prefers the passes that the module gives work to. The others show whether a
/// pass leaves alone what it should.
static std::string choosePipeline(ModuleOp module, Choices &choices) {
  SmallVector<StringRef> passes;
  if (findOp(module, allocatesLayout))
    passes.push_back(normalizePass);
  if (findOp(module, hasRemap))
    passes.push_back(remapPass);
  if (findOp(module, looksLikeScratch))
    passes.push_back(doublePass);
  if (passes.empty() || choices.chance(8))
    passes = {normalizePass, doublePass};
  std::string pass = choices.among(passes).str();
  if (pass == normalizePass && choices.chance(25))
    return pass + "{public=false}";
  if (pass == remapPass && choices.chance(85))
    return pass + "{best-effort=true}";
  return pass;
}

Target memRefUsesTarget() {
  using enum Feature;
  Target target{"memref-uses",
                {normalizePass.str(), remapPass.str(), doublePass.str()}};
  target.profile
      .set({MemRefs, MapLayouts, RemapAttributes, ScratchBuffers}, 100)
      .set({StridedLayouts, Affine, BufferFlow, Calls}, 70)
      .set({Tensors, Linalg, Unranked, Vectors, Math, IndexDialect, Division,
            Identities},
           5)
      .set({Views, Floats}, 20);
  // Of programs of the usual size, a quarter have no work for any pass.
  target.profile.size = 220;
  target.choosePipeline = choosePipeline;
  using namespace decoration;
  decorateWith(target, {{mutateFreely, 12},
                        {addAccessKernels, 25},
                        {addScratchLoop, 60},
                        {addTailRelay, 12},
                        {addProperties, 40},
                        {addOddBuffers, 30},
                        {addOddLoops, 30},
                        {addTags, 30},
                        {addAlignedAccesses, 15},
                        {addOpaqueOps, 25},
                        {addDebugScopes, 8}});
  target.invariants = {refusalKeepsIR(),
                       secondRunChangesNothing(),
                       locationsSurvive(),
                       staysValidForLLVM(),
                       attributesSurvive(),
                       mentionedFunctionsStay(),
                       memRefCountsAgree(),
                       replacementIsRight(),
                       {"allocations-survive", allocationsSurvive},
                       {"signatures-stay", signaturesStay},
                       {"done-or-explained", doneOrExplained},
                       {"new-shapes-fit", newShapesFit},
                       {"unsafe-buffers-stay", checkUnsafeStays},
                       {"fires-where-promised", checkMemRefPassFires}};
  return target;
}

} // namespace assay
