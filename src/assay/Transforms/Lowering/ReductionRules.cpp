// The ops of `vector` that multiply and reduce.

#include "assay/Transforms/Lowering/Elementwise.h"
#include "assay/Transforms/Lowering/Masks.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace mlir;

namespace assay::lowering {

using Kind = vector::CombiningKind;

namespace {
struct Reduction {
  Kind kind;
  bool isOfFloats;
  /// What it does with two values.
  arith::AtomicRMWKind step;
  /// Reduces a row to a scalar, beginning with `start` unless that is null.
  Value (*reduce)(Build &, arith::AtomicRMWKind step, Value row, Value start);
};
} // namespace

template <typename Intrinsic>
static Value reduceFreely(Build &build, arith::AtomicRMWKind step, Value row,
                          Value start) {
  Value total = build.convert<Intrinsic>(row, getElementTypeOrSelf(row));
  return start ? combine(build, step, start, total) : total;
}

template <typename Intrinsic>
static Value reduceInOrder(Build &build, arith::AtomicRMWKind step, Value row,
                           Value start) {
  if (!start)
    start = build.real(getElementTypeOrSelf(row),
                       step == arith::AtomicRMWKind::addf ? -0.0 : 1);
  return build.same<Intrinsic>({start, row});
}

/// `kind` must suit `type`.
static const Reduction &findReduction(Kind kind, Type type) {
  using namespace LLVM;
  using enum vector::CombiningKind;
  using By = arith::AtomicRMWKind;
  static constexpr Reduction rows[] = {
      {ADD, true, By::addf, reduceInOrder<vector_reduce_fadd>},
      {MUL, true, By::mulf, reduceInOrder<vector_reduce_fmul>},
      {MAXIMUMF, true, By::maximumf, reduceFreely<vector_reduce_fmaximum>},
      {MAXNUMF, true, By::maxnumf, reduceFreely<vector_reduce_fmax>},
      {MINIMUMF, true, By::minimumf, reduceFreely<vector_reduce_fminimum>},
      {MINNUMF, true, By::minnumf, reduceFreely<vector_reduce_fmin>},
      {ADD, false, By::addi, reduceFreely<vector_reduce_add>},
      {AND, false, By::andi, reduceFreely<vector_reduce_and>},
      {MAXSI, false, By::maxs, reduceFreely<vector_reduce_smax>},
      {MAXUI, false, By::maxu, reduceFreely<vector_reduce_umax>},
      {MINSI, false, By::mins, reduceFreely<vector_reduce_smin>},
      {MINUI, false, By::minu, reduceFreely<vector_reduce_umin>},
      {MUL, false, By::muli, reduceFreely<vector_reduce_mul>},
      {OR, false, By::ori, reduceFreely<vector_reduce_or>},
      {XOR, false, By::xori, reduceFreely<vector_reduce_xor>}};
  bool isOfFloats = isa<FloatType>(getElementTypeOrSelf(type));
  return *llvm::find_if(rows, [&](const Reduction &row) {
    return row.kind == kind && row.isOfFloats == isOfFloats;
  });
}

/// A row of the source of `op`, with a neutral element in each lane that is
/// off.
template <typename ReducingOp>
static Value getTerms(BodyLowering &body, ReducingOp op, int64_t number) {
  Build &build = body.build;
  Value row = body.getRow(op->getOperand(0), number),
        mask = getEnclosingMask(op);
  if (!mask)
    return row;
  auto type = cast<VectorType>(row.getType());
  arith::AtomicRMWKind step = findReduction(op.getKind(), type).step;
  Value neutral =
      step == arith::AtomicRMWKind::addf
          ? build.real(type, -0.0)
          : build.splat(getNeutral(build, step, type.getElementType()), type);
  return build.select(body.getRow(mask, number), row, neutral);
}

static Value reduceRow(BodyLowering &body, Kind kind, Value row, Value start,
                       LLVM::FastmathFlags flags = {}) {
  if (body.options.reassociateFPReductions)
    flags = flags | LLVM::FastmathFlags::reassoc;
  llvm::SaveAndRestore onEachOp(body.build.fastmath, flags);
  const Reduction &reduction = findReduction(kind, row.getType());
  return reduction.reduce(body.build, reduction.step, row, start);
}

static void lowerReduction(BodyLowering &body, vector::ReductionOp op) {
  Value row = getTerms(body, op, 0);
  LLVM::FastmathFlags flags = getFastmath(op);
  // A neutral element need not be finite.
  if (isMasked(op))
    flags = bitEnumClear(flags,
                         LLVM::FastmathFlags::nnan | LLVM::FastmathFlags::ninf);
  Value start = op.getAcc() ? body.getValue(op.getAcc()) : Value();
  body.define(op, reduceRow(body, op.getKind(), row, start, flags));
}

/// Each row of the source goes into one row of the result or, if the last
/// dimension is reduced, into one lane.
static void lowerMultiReduction(BodyLowering &body,
                                vector::MultiDimReductionOp op) {
  // The definition is silent on this, and upstream's folder gives the source.
  if (op.getReductionDims().empty())
    return body.defineRows(op, body.getRows(op.getSource()));
  Build &build = body.build;
  VectorType type = op.getSourceVectorType();
  SmallVector<bool> isReduced = op.getReductionMask();
  auto resultType = dyn_cast<VectorType>(op.getType());
  Rows totals =
      resultType ? body.getRows(op.getAcc()) : Rows{body.getValue(op.getAcc())};
  int64_t length = resultType ? resultType.getShape().back() : 1;
  arith::AtomicRMWKind step = findReduction(op.getKind(), type).step;
  for (int64_t number : llvm::seq(countRows(type))) {
    Value row = getTerms(body, op, number);
    int64_t target = 0;
    for (auto [index, size, isGone] : llvm::zip(
             locateRow(type.getShape(), number), type.getShape(), isReduced))
      if (!isGone)
        target = target * size + index;
    if (!isReduced.back()) {
      totals[target] = combine(build, step, totals[target], row);
    } else if (!resultType) {
      totals[0] = reduceRow(body, op.getKind(), row, totals[0]);
    } else {
      Value &total = totals[target / length];
      Value start = build.extractLane(total, target % length);
      total = build.insertLane(total, reduceRow(body, op.getKind(), row, start),
                               target % length);
    }
  }
  if (resultType)
    body.defineRows(op, totals);
  else
    body.define(op, totals[0]);
}

/// Combines `total` with the product of two rows, in the lanes where `mask` is
/// on. Without a total there is only the product. The mask may be null.
static Value accumulate(Build &build, Kind kind, Value total, Value lhs,
                        Value rhs, Value mask) {
  Type type = lhs.getType();
  arith::AtomicRMWKind step = findReduction(kind, type).step;
  arith::AtomicRMWKind times = findReduction(Kind::MUL, type).step;
  if (!total)
    return combine(build, times, lhs, rhs);
  Value next =
      step == arith::AtomicRMWKind::addf
          ? build.same<LLVM::FMulAddOp>({lhs, rhs, total})
          : combine(build, step, total, combine(build, times, lhs, rhs));
  return mask ? build.select(mask, next, total) : next;
}

/// A second operand that is a scalar gives one row, and a vector one for each
/// lane of the first.
static void lowerOuterProduct(BodyLowering &body, vector::OuterProductOp op) {
  Build &build = body.build;
  VectorType type = op.getResultVectorType();
  VectorType rowType = getRowType(body.emitter, type);
  Value lhs = body.getValue(op.getLhs()), rhs = body.getValue(op.getRhs());
  Value mask = getEnclosingMask(op);
  Rows rows;
  for (int64_t number : llvm::seq(countRows(type))) {
    Value x = lhs, y = rhs;
    if (type.getRank() == 1)
      y = build.splat(rhs, rowType);
    else
      x = build.splat(build.extractLane(lhs, number), rowType);
    Value start = op.getAcc() ? body.getRow(op.getAcc(), number) : Value();
    Value isOn = mask ? body.getRow(mask, number) : Value();
    rows.push_back(accumulate(build, op.getKind(), start, x, y, isOn));
  }
  body.defineRows(op, rows);
}

namespace {
/// An operand or the mask of a contraction, in the type that it computes in.
class Factor {
public:
  /// `rowType` is that of the result, whose lanes run along `laneDim`.
  Factor(Build &build, Lanes lanes, AffineMap map, VectorType rowType,
         std::optional<unsigned> laneDim)
      : build(build), lanes(std::move(lanes)), map(map), rowType(rowType),
        laneDim(laneDim) {}

  /// Its lanes for the row of the result that starts at a `point` of the loops.
  Value getRow(Position point) {
    Value &row = known[applyPermutationMap<int64_t>(map, point)];
    if (!row)
      row = arrangeLanes(build, rowType, [&](ArrayRef<int64_t> lane) {
              if (laneDim)
                point[*laneDim] = lane[0];
              return lanes.at(applyPermutationMap<int64_t>(map, point));
            }).front();
    return row;
  }

private:
  Build &build;
  Lanes lanes;
  AffineMap map;
  VectorType rowType;
  std::optional<unsigned> laneDim;
  std::map<Position, Value> known;
};
} // namespace

static Lanes getExtended(BodyLowering &body, Value vector, Type element) {
  Lanes lanes = body.getLanes(vector);
  for (Value &row : lanes.rows) {
    Type wide = Build::withElement(row.getType(), element);
    if (element.isInteger())
      row = body.emitter.castInteger(row, wide, /*isSigned=*/true);
    else if (row.getType() != wide)
      row = body.build.convert<LLVM::FPExtOp>(row, wide);
  }
  return lanes;
}

/// Goes through the loops, but for the one along a row of the result.
static void contract(BodyLowering &body, vector::ContractionOp op,
                     Rows &totals) {
  Build &build = body.build;
  auto rowType = cast<VectorType>(totals.front().getType());
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  // `getIterationBounds` looks for a reduced dimension in the first alone.
  SmallVector<int64_t> bounds(maps[0].getNumDims(), 1);
  for (auto [map, type] : llvm::zip(maps, op->getOperandTypes()))
    for (unsigned place = 0; place < map.getNumResults(); ++place)
      bounds[map.getDimPosition(place)] =
          cast<VectorType>(type).getDimSize(place);
  Position shape = applyPermutationMap<int64_t>(maps[2], bounds);
  std::optional<unsigned> laneDim;
  if (!shape.empty()) {
    laneDim = maps[2].getDimPosition(shape.size() - 1);
    bounds[*laneDim] = 1;
  }
  Type element = rowType.getElementType();
  Factor lhs(build, getExtended(body, op.getLhs(), element), maps[0], rowType,
             laneDim);
  Factor rhs(build, getExtended(body, op.getRhs(), element), maps[1], rowType,
             laneDim);
  std::optional<Factor> mask;
  if (Value enclosing = getEnclosingMask(op))
    mask.emplace(
        build, body.getLanes(enclosing),
        AffineMap::getMultiDimIdentityMap(bounds.size(), op.getContext()),
        rowType.clone(body.emitter.getBuilder().getI1Type()), laneDim);
  SmallVector<int64_t> strides = computeStrides(bounds),
                       within = computeStrides(shape);
  for (int64_t number : llvm::seq(computeProduct(bounds))) {
    Position point = delinearize(number, strides);
    int64_t offset =
        linearize(applyPermutationMap<int64_t>(maps[2], point), within);
    Value &total = totals[offset / rowType.getDimSize(0)];
    Value x = lhs.getRow(point), y = rhs.getRow(point);
    total = accumulate(build, op.getKind(), total, x, y,
                       mask ? mask->getRow(point) : Value());
  }
}

static void lowerContraction(BodyLowering &body, vector::ContractionOp op) {
  if (isa<VectorType>(op.getAccType())) {
    Rows totals = body.getRows(op.getAcc());
    contract(body, op, totals);
    return body.defineRows(op, totals);
  }
  Value start = body.getValue(op.getAcc());
  Rows total{body.build.splat(start, VectorType::get(1, start.getType()))};
  contract(body, op, total);
  body.define(op, body.build.extractLane(total[0], 0));
}

/// `vector.multi_reduction` does not verify this.
static bool suits(Kind kind, Type type) {
  using enum vector::CombiningKind;
  bool isForFloats =
      llvm::is_contained({MAXIMUMF, MAXNUMF, MINIMUMF, MINNUMF}, kind);
  return kind == ADD || kind == MUL ||
         isForFloats == isa<FloatType>(getElementTypeOrSelf(type));
}

template <typename CombiningOp>
static bool isPlain(Operation *op) {
  return hasNativeTypes(op) &&
         suits(cast<CombiningOp>(op).getKind(), op->getResult(0).getType());
}

static bool isPlainContraction(Operation *op) {
  auto contraction = cast<vector::ContractionOp>(op);
  Type result = getElementTypeOrSelf(contraction.getAccType());
  auto extends = [&](Type operand) {
    Type lane = getElementTypeOrSelf(operand);
    return lane == result ||
           (lane.isIntOrFloat() && result.isIntOrFloat() &&
            lane.isInteger() == result.isInteger() &&
            lane.getIntOrFloatBitWidth() < result.getIntOrFloatBitWidth());
  };
  return isPlain<vector::ContractionOp>(op) && hasFixedVectors(op) &&
         llvm::all_of(op->getOperandTypes(), extends);
}

void addReductionRules(Rules &rules) {
  using namespace vector;
  addCounterpart<FMAOp, LLVM::FMulAddOp>(rules);
  rules.add<lowerReduction>(isPlain<ReductionOp>);
  rules.add<lowerContraction>(isPlainContraction);
  rules.add<lowerOuterProduct>(isPlain<OuterProductOp>);
  rules.add<lowerMultiReduction>([](Operation *op) {
    auto result = dyn_cast<VectorType>(op->getResult(0).getType());
    return isPlain<MultiDimReductionOp>(op) &&
           !(result && result.getRank() == 0);
  });
}

} // namespace assay::lowering
