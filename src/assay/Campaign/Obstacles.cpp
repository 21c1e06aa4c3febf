#include "assay/Campaign/Obstacles.h"

#include "assay/Check/FailureSignature.h"
#include "assay/Support/Walk.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/IndexingMapOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/TilingInterface.h"

using namespace mlir;

namespace assay {

using Note = function_ref<void(const Twine &)>;

static OpSet survey(ModuleOp module,
                    function_ref<void(Operation *, Note)> look) {
  constexpr uint64_t small = 40;
  OpSet labels;
  if (countOps(module) <= small)
    module.walk([&](Operation *op) {
      look(op, [&](const Twine &what) {
        labels.insert((obstaclePrefix + what).str());
      });
    });
  return labels;
}

OpSet obstaclesToPass(ModuleOp module, const Facts &facts) {
  auto isBuffer = llvm::IsaPred<BaseMemRefType>;
  return survey(module, [&](Operation *op, Note note) {
    if (llvm::none_of(op->getOperandTypes(), isBuffer) || op->getNumRegions())
      return;
    if (isa<CallOpInterface>(op))
      note("a call");
    else if (llvm::any_of(op->getResultTypes(), isBuffer))
      note("an alias");
    else if (!facts.hasRole(op, OpRole::Plumbing) && !isMemoryEffectFree(op))
      note("an unusual access");
  });
}

static void noteShape(Type type, Note note) {
  auto shaped = dyn_cast<ShapedType>(type);
  if (shaped && !shaped.hasStaticShape())
    note("a dynamic size");
  else if (shaped && shaped.getNumElements() == 0)
    note("an empty shape");
}

static void noteIndex(AffineExpr index, Note note) {
  bool divides = false;
  index.walk([&](AffineExpr part) {
    divides |=
        llvm::is_contained({AffineExprKind::Mod, AffineExprKind::FloorDiv,
                            AffineExprKind::CeilDiv},
                           part.getKind());
  });
  if (divides)
    note("a divided index");
  else if (isa<AffineConstantExpr>(index))
    note("a constant index");
  else if (isa<AffineBinaryOpExpr>(index))
    note("a computed index");
}

static void noteLoop(LoopLikeOpInterface loop, Note note) {
  for (const auto &bounds : {loop.getLoopLowerBounds(),
                             loop.getLoopUpperBounds(), loop.getLoopSteps()})
    if (bounds && !getConstantIntValues(*bounds))
      note("an unknown bound");
  for (StringAttr name : loop->getName().getAttributeNames())
    if (loop->hasAttrOfType<UnitAttr>(name))
      note(name.getValue());
}

OpSet obstaclesToStep(ModuleOp module, const Outcome &outcome) {
  OpSet labels = survey(module, [](Operation *op, Note note) {
    if (isa<TilingInterface>(op))
      for (Type type : op->getOperandTypes())
        noteShape(type, note);
    if (auto mapped = dyn_cast<IndexingMapOpInterface>(op))
      for (AffineMap map : mapped.getIndexingMapsArray())
        for (AffineExpr index : map.getResults())
          noteIndex(index, note);
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      noteLoop(loop, note);
  });
  if (givesPoison(outcome))
    labels.insert((obstaclePrefix + "poison").str());
  return labels;
}

bool hasMaskedOp(ModuleOp module) {
  return findOp(module, llvm::IsaPred<vector::MaskingOpInterface>);
}

} // namespace assay
