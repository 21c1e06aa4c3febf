// Rewrites of `linalg` ops that are wrong in one corner.

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "Corners.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using linalg::GenericOp;
using linalg::LinalgOp;

namespace assay::planted {

static bool payloadHasEffects(LinalgOp op) {
  return llvm::any_of(op.getBlock()->without_terminator(),
                      [](Operation &inner) { return hasEffects(&inner); });
}

/// Replaces a generic that only yields one of its inputs by that input.
static void eraseIdentityGeneric(Editor &editor, GenericOp op) {
  if (!op.hasPureTensorSemantics() || op.getNumResults() != 1 ||
      !llvm::hasSingleElement(*op.getBody()))
    return;
  auto yielded = dyn_cast<BlockArgument>(op.getBody()->back().getOperand(0));
  if (!yielded || yielded.getOwner() != op.getBody())
    return;
  OpOperand *input = op.getMatchingOpOperand(yielded);
  AffineMap from = op.getMatchingIndexingMap(input);
  AffineMap to = op.getIndexingMapsArray().back();
  bool copiesAll = from.isPermutation() && to.isPermutation() &&
                   input->get().getType() == op.getResult(0).getType();
  if (copiesAll && (editor.slips || from == to))
    editor.replaceOp(op, input->get());
}

/// Writes a product of integer matrices as a generic.
static void generalizeMatmul(Editor &editor, LinalgOp op) {
  auto holdsIntegers = [](Type type) {
    Type element = getElementTypeOrSelf(type);
    return element.isSignlessInteger() && !element.isInteger(1);
  };
  if (!isa<linalg::MatmulOp, linalg::BatchMatmulOp, linalg::ContractOp>(op) ||
      !llvm::all_of(op->getOperandTypes(), holdsIntegers))
    return;
  auto conversion = op->getAttrOfType<linalg::TypeFnAttr>("cast");
  bool isUnsigned = !editor.slips && conversion &&
                    conversion.getValue() == linalg::TypeFn::cast_unsigned;
  auto payload = [&](OpBuilder &builder, Location loc, ValueRange arguments) {
    Type type = arguments[2].getType();
    Value a =
        convertScalarToDtype(builder, loc, arguments[0], type, isUnsigned);
    Value b =
        convertScalarToDtype(builder, loc, arguments[1], type, isUnsigned);
    Value product = arith::MulIOp::create(builder, loc, a, b);
    Value sum = arith::AddIOp::create(builder, loc, arguments[2], product);
    linalg::YieldOp::create(builder, loc, sum);
  };
  editor.replaceOpWithNewOp<GenericOp>(
      op, op->getResultTypes(), op.getDpsInputs(), op.getDpsInits(),
      op.getIndexingMapsArray(), op.getIteratorTypesArray(), payload);
}

/// Whether each iteration of `loop` has elements of every result to itself.
static bool separatesResults(GenericOp op, unsigned loop) {
  return llvm::all_of(op.getDpsInitsMutable(), [&](OpOperand &init) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    return map.isProjectedPermutation() && map.isFunctionOfDim(loop);
  });
}

/// Interchanges the two outer loops of a generic on tensors.
static void interchangeGeneric(Editor &editor, GenericOp op) {
  if (!op.hasPureTensorSemantics() || op.getNumLoops() < 2 ||
      payloadHasEffects(op) ||
      !(separatesResults(op, 0) || separatesResults(op, 1)))
    return;
  auto order = llvm::to_vector(llvm::seq<unsigned>(op.getNumLoops()));
  std::swap(order[0], order[1]);
  AffineMap swap = AffineMap::getPermutationMap(order, op.getContext());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  for (AffineMap &map : maps)
    map = map.compose(swap);
  SmallVector<Attribute> iterators(op.getIteratorTypes().getValue());
  std::swap(iterators[0], iterators[1]);
  op.setIndexingMapsAttr(editor.getAffineMapArrayAttr(maps));
  op.setIteratorTypesAttr(editor.getArrayAttr(iterators));
  if (!editor.slips)
    for (linalg::IndexOp index : op.getBody()->getOps<linalg::IndexOp>())
      index.setDim(order[index.getDim()]);
}

/// Writes a convolution or a pooling as a generic.
static void generalizeWindow(Editor &editor, LinalgOp op) {
  auto dilations = op->getAttrOfType<DenseIntElementsAttr>("dilations");
  if (!dilations)
    return;
  if (editor.slips) {
    op->setAttr("dilations",
                DenseElementsAttr::get(dilations.getType(), int64_t{1}));
    op->removeAttr(linalg::LinalgDialect::kMemoizedIndexingMapsAttrName);
  }
  auto generic = GenericOp::create(
      editor, op.getLoc(), op->getResultTypes(), op.getDpsInputs(),
      op.getDpsInits(), op.getIndexingMapsArray(), op.getIteratorTypesArray());
  generic.getRegion().takeBody(op->getRegion(0));
  editor.replaceOp(op, generic);
}

/// Whether `input` surely shares no memory with `buffer`.
static bool liesApart(Value input, Value buffer) {
  auto isFresh = [](Value value) {
    return isa_and_present<memref::AllocOp, memref::AllocaOp>(
        value.getDefiningOp());
  };
  return !isa<BaseMemRefType>(input.getType()) ||
         (input != buffer && isFresh(input) && isFresh(buffer));
}

/// Erases the fill of a buffer that the next op overwrites in full.
static void eraseOverwrittenFill(Editor &editor, linalg::FillOp fill) {
  if (!fill.hasPureBufferSemantics())
    return;
  Operation *at = fill->getNextNode();
  while (at && !hasEffects(at))
    at = at->getNextNode();
  auto next = dyn_cast_if_present<LinalgOp>(at);
  if (!next || next.getNumDpsInits() != 1 || payloadHasEffects(next))
    return;
  Value buffer = fill.getOutputs()[0];
  OpOperand *init = next.getDpsInitOperand(0);
  bool overwrites = init->get() == buffer &&
                    next.getMatchingIndexingMap(init).isPermutation() &&
                    !next.payloadUsesValueFromOperand(init);
  bool readsElsewhere = llvm::all_of(
      next.getDpsInputs(), [&](Value in) { return liesApart(in, buffer); });
  if (overwrites && (editor.slips || readsElsewhere))
    editor.eraseOp(fill);
}

std::vector<Fault> linalgCorners() {
  return {
      {"corner-identity-map", "Takes a square transposition for a copy",
       each(eraseIdentityGeneric)},
      {"corner-matmul-cast",
       "Extends a product's unsigned inputs with the sign",
       each(generalizeMatmul)},
      {"corner-generic-index", "Interchanges loops, but not linalg.index",
       each(interchangeGeneric)},
      {"corner-window-dilation", "Generalises a window without its dilations",
       each(generalizeWindow)},
      {"corner-fill-in-place", "Erases a fill that the next op reads as input",
       each(eraseOverwrittenFill)},
  };
}

} // namespace assay::planted
