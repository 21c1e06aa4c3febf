// Constants, affine maps, and the few ops that work on values of any type.

#include "assay/Transforms/Lowering/AffineMaps.h"
#include "assay/Transforms/Lowering/Elementwise.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

namespace assay::lowering {

/// LLVM has neither vectors of rank 0 nor lanes of `index`.
static TypedAttr lowerLanes(LLVMEmitter &emitter, DenseElementsAttr lanes) {
  if (lanes.getType().getRank() == 0)
    lanes = lanes.reshape(VectorType::get(1, lanes.getElementType()));
  if (!lanes.getElementType().isIndex())
    return lanes;
  IntegerType index = emitter.getIndexType();
  return lanes.mapValues(index, [&](const APInt &lane) {
    return lane.sextOrTrunc(index.getWidth());
  });
}

static void lowerConstant(BodyLowering &body, arith::ConstantOp op) {
  TypedAttr value = op.getValue();
  if (op.getType().isIndex())
    return body.defineIndex(op, cast<IntegerAttr>(value).getInt());
  if (auto lanes = dyn_cast<DenseIntOrFPElementsAttr>(value))
    value = lowerLanes(body.emitter, lanes);
  body.define(op, body.emitter.getConstant(value));
}

static bool isPlainConstant(Operation *op) {
  auto constant = cast<arith::ConstantOp>(op);
  return isNative(constant.getType()) &&
         isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(
             constant.getValue());
}

static void lowerIndexConstant(BodyLowering &body, mlir::index::ConstantOp op) {
  body.defineIndex(op, op.getValue().getSExtValue());
}

static void lowerBoolConstant(BodyLowering &body,
                              mlir::index::BoolConstantOp op) {
  body.define(op, body.build.integer(op.getType(), op.getValue()));
}

static void lowerSizeOf(BodyLowering &body, mlir::index::SizeOfOp op) {
  body.defineIndex(op, int64_t{body.emitter.getIndexType().getWidth()});
}

/// The one result of `affine.apply` is its own greatest.
template <typename AffineOp, auto Choose>
static void lowerAffineMap(BodyLowering &body, AffineOp op) {
  body.defineIndex(op, Choose(body.emitter, op.getMap(),
                              body.getIndices(op->getOperands())));
}

/// The outermost size bounds no result, and the op need not have one.
static void lowerDelinearize(BodyLowering &body,
                             affine::AffineDelinearizeIndexOp op) {
  AffineExpr whole, size;
  bindSymbols(op.getContext(), whole, size);
  IndexValues basis = body.getIndices(op.getMixedBasis());
  IndexValue rest = body.getIndex(op.getLinearIndex());
  for (Value result : llvm::reverse(op.getResults().drop_front())) {
    IndexValues operands{rest, basis.pop_back_val()};
    body.defineIndex(result, evaluate(body.emitter, whole % size, operands, 0));
    rest = evaluate(body.emitter, whole.floorDiv(size), operands, 0);
  }
  body.defineIndex(op.getResult(0), rest);
}

static void lowerLinearize(BodyLowering &body,
                           affine::AffineLinearizeIndexOp op) {
  IndexValues indices = body.getIndices(op.getMultiIndex());
  IndexValues basis = body.getIndices(op.getMixedBasis());
  IndexValue position = indices.empty() ? 0 : indices[0];
  for (size_t left = indices.size(); left-- > 1;)
    position =
        body.emitter.add(body.emitter.mul(position, basis[basis.size() - left]),
                         indices[indices.size() - left]);
  body.defineIndex(op, position);
}

static void lowerSelect(BodyLowering &body, arith::SelectOp op) {
  if (!isa<BaseMemRefType>(op.getType()))
    return lowerByKernel<arith::SelectOp,
                         emitCounterpart<arith::SelectOp, LLVM::SelectOp>>(body,
                                                                           op);
  Value condition = body.getValue(op.getCondition());
  // An unranked descriptor must stay readable even when its memref is poison.
  if (isa<UnrankedMemRefType>(op.getType()))
    condition = body.build.same<LLVM::FreezeOp>(condition);
  auto fields = body.getFields(op.getTrueValue(), Convention::Branch);
  auto others = body.getFields(op.getFalseValue(), Convention::Branch);
  for (auto [field, other] : llvm::zip_equal(fields, others))
    if (field != other)
      field = body.build.select(condition, field, other);
  ValueRange selected = fields;
  body.defineByFields(op, selected, Convention::Branch);
}

static void lowerPoison(BodyLowering &body, ub::PoisonOp op) {
  LLVMEmitter &emitter = body.emitter;
  auto unranked = dyn_cast<UnrankedMemRefType>(op.getType());
  if (!unranked)
    return body.define(op,
                       emitter.getPoison(emitter.convertType(op.getType())));
  auto type = MemRefType::get({}, unranked.getElementType(), AffineMap(),
                              unranked.getMemorySpace());
  body.defineMemRef(op, {type, body.getPoisonDescriptor(type)});
}

/// The survey has checked that both sides lower to one type.
static void lowerUnrealizedCast(BodyLowering &body,
                                UnrealizedConversionCastOp op) {
  body.define(op.getResult(0), body.getValue(op.getOperand(0)));
}

template <typename AffineOp, auto Choose>
static void addAffineRow(Rules &rules) {
  rules.add<lowerAffineMap<AffineOp, Choose>>(hasPlainMap<AffineOp>);
}

void addValueRules(Rules &rules) {
  addAffineRow<affine::AffineApplyOp, evaluateMax>(rules);
  addAffineRow<affine::AffineMaxOp, evaluateMax>(rules);
  addAffineRow<affine::AffineMinOp, evaluateMin>(rules);
  rules.add<lowerDelinearize>();
  rules.add<lowerLinearize>();
  rules.add<lowerConstant>(isPlainConstant);
  rules.add<lowerIndexConstant>();
  rules.add<lowerBoolConstant>();
  rules.add<lowerSizeOf>();
  rules.add<lowerSelect>();
  rules.add<lowerPoison>();
  rules.add<lowerUnrealizedCast>();
}

} // namespace assay::lowering
