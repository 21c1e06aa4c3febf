// The ops of `vector` that make and rearrange values.

#include "assay/Transforms/Lowering/Elementwise.h"
#include "assay/Transforms/Lowering/Vectors.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::lowering {

using Predicate = LLVM::ICmpPredicate;

static void defineByLanes(BodyLowering &body, Value result,
                          function_ref<Lane(ArrayRef<int64_t>)> sourceOf) {
  auto type = cast<VectorType>(result.getType());
  body.defineRows(result, arrangeLanes(body.build, type, sourceOf));
}

/// A row of the source is one of the result, or else it has one lane.
static void lowerBroadcast(BodyLowering &body, vector::BroadcastOp op) {
  VectorType type = op.getResultVectorType();
  VectorType rowType = getRowType(body.emitter, type);
  auto from = dyn_cast<VectorType>(op.getSourceType());
  if (!from) {
    Value row = body.build.splat(body.getValue(op.getSource()), rowType);
    return body.defineRows(op, Rows(countRows(type), row));
  }
  Rows sources = body.getRows(op.getSource()), rows;
  for (Value &row : sources)
    if (row.getType() != rowType)
      row = body.build.splat(body.build.extractLane(row, 0), rowType);
  ArrayRef<int64_t> shape =
      from.getShape().drop_back(from.getRank() == 0 ? 0 : 1);
  for (int64_t number : llvm::seq(countRows(type))) {
    Position position = locateRow(type.getShape(), number);
    int64_t source = 0;
    for (auto [index, size] :
         llvm::zip_equal(ArrayRef(position).take_back(shape.size()), shape))
      source = source * size + index % size;
    rows.push_back(sources[source]);
  }
  body.defineRows(op, rows);
}

static void lowerShuffle(BodyLowering &body, vector::ShuffleOp op) {
  Lanes first = body.getLanes(op.getV1()), second = body.getLanes(op.getV2());
  ArrayRef<int64_t> mask = op.getMask();
  int64_t inFirst = op.getV1VectorType().getNumElements();
  int64_t slice = op.getType().getNumElements() / std::ssize(mask);
  int64_t offset = -1;
  defineByLanes(body, op, [&](ArrayRef<int64_t> position) {
    ++offset;
    if (mask[position[0]] == vector::ShuffleOp::kPoisonIndex)
      return Lane();
    int64_t from = mask[position[0]] * slice + offset % slice;
    return from < inFirst ? first.atOffset(from)
                          : second.atOffset(from - inFirst);
  });
}

static void lowerShapeCast(BodyLowering &body, vector::ShapeCastOp op) {
  Lanes source = body.getLanes(op.getSource());
  int64_t offset = 0;
  defineByLanes(body, op,
                [&](ArrayRef<int64_t>) { return source.atOffset(offset++); });
}

static void lowerTranspose(BodyLowering &body, vector::TransposeOp op) {
  Lanes source = body.getLanes(op.getVector());
  ArrayRef<int64_t> permutation = op.getPermutation();
  Position from(permutation.size());
  defineByLanes(body, op, [&](ArrayRef<int64_t> position) {
    for (auto [dim, index] : llvm::zip_equal(permutation, position))
      from[dim] = index;
    return source.at(from);
  });
}

static void lowerInterleave(BodyLowering &body, vector::InterleaveOp op) {
  Lanes sources[] = {body.getLanes(op.getLhs()), body.getLanes(op.getRhs())};
  int64_t offset = -1;
  defineByLanes(body, op, [&](ArrayRef<int64_t>) {
    ++offset;
    return sources[offset % 2].atOffset(offset / 2);
  });
}

static void lowerDeinterleave(BodyLowering &body, vector::DeinterleaveOp op) {
  Lanes source = body.getLanes(op.getSource());
  for (OpResult result : op->getResults()) {
    int64_t offset = int64_t{result.getResultNumber()} - 2;
    defineByLanes(body, result, [&](ArrayRef<int64_t>) {
      return source.atOffset(offset += 2);
    });
  }
}

// The verifiers of both kinds of slice allow only strides of 1.

static void lowerExtractSlice(BodyLowering &body,
                              vector::ExtractStridedSliceOp op) {
  Lanes source = body.getLanes(op.getSource());
  auto offsets = extractFromIntegerArrayAttr<int64_t>(op.getOffsets());
  defineByLanes(body, op, [&](ArrayRef<int64_t> position) {
    Position from(position);
    for (auto [index, offset] : llvm::zip(from, offsets))
      index += offset;
    return source.at(from);
  });
}

static void lowerInsertSlice(BodyLowering &body,
                             vector::InsertStridedSliceOp op) {
  Lanes slice = body.getLanes(op.getValueToStore());
  Lanes rest = body.getLanes(op.getDest());
  auto offsets = extractFromIntegerArrayAttr<int64_t>(op.getOffsets());
  Position sizes(offsets.size() - slice.shape.size(), 1);
  llvm::append_range(sizes, slice.shape);
  defineByLanes(body, op, [&](ArrayRef<int64_t> position) {
    int64_t within = 0;
    for (auto [index, offset, size] : llvm::zip(position, offsets, sizes)) {
      if (index < offset || index >= offset + size)
        return rest.at(position);
      within = within * size + index - offset;
    }
    return slice.atOffset(within);
  });
}

namespace {

/// What the position of an `extract` or `insert` names: a run of whole rows,
/// or one lane of a row.
struct Part {
  /// Which run it is, counted from the first.
  IndexValue run;
  int64_t rowsInRun = 1, numRuns = 1;
  std::optional<IndexValue> lane;
  bool isPoison = false;
};

} // namespace

static Part locatePart(BodyLowering &body, VectorType type,
                       ArrayRef<OpFoldResult> position) {
  LLVMEmitter &emitter = body.emitter;
  Part part;
  int64_t run = 0;
  IndexValues indices = body.getIndices(position);
  for (auto [dim, index] : llvm::enumerate(indices)) {
    int64_t size = type.getDimSize(dim), constant = index.getConstant();
    part.isPoison |=
        constant < 0 || (constant >= size && !type.getScalableDims()[dim]);
    if (part.isPoison)
      return part;
    if (dim + 1 == type.getShape().size()) {
      part.lane = index;
      break;
    }
    part.run = emitter.add(emitter.mul(part.run, size), index);
    run = run * size + constant;
    part.numRuns *= size;
  }
  // The emitter's arithmetic wraps at the width of an index.
  if (part.run.isConstant())
    part.run = run;
  if (type.getRank() == 0)
    part.lane = 0;
  part.rowsInRun = countRows(type) / part.numRuns;
  return part;
}

static Value isRun(BodyLowering &body, const Part &part, int64_t run) {
  return body.build.compare(Predicate::eq, part.run.getValue(),
                            body.emitter.materialize(run));
}

/// An array takes no index that is not constant, so each run is tried.
static Rows readRun(BodyLowering &body, Value vector, const Part &part) {
  Rows rows;
  for (int64_t row : llvm::seq(part.rowsInRun))
    rows.push_back(
        body.getRow(vector, part.run.getConstant() * part.rowsInRun + row));
  for (int64_t run = 1; !part.run.isConstant() && run < part.numRuns; ++run) {
    Value isChosen = isRun(body, part, run);
    int64_t next = run * part.rowsInRun;
    for (Value &row : rows)
      row = body.build.select(isChosen, body.getRow(vector, next++), row);
  }
  return rows;
}

static void definePoison(BodyLowering &body, Value result) {
  body.define(result, body.emitter.getPoison(
                          body.emitter.convertType(result.getType())));
}

/// It may give a vector of one lane where a scalar would do.
static void lowerExtract(BodyLowering &body, vector::ExtractOp op) {
  Part part = locatePart(body, op.getSourceVectorType(), op.getMixedPosition());
  if (part.isPoison)
    return definePoison(body, op);
  Rows rows = readRun(body, op.getSource(), part);
  auto type = dyn_cast<VectorType>(op.getType());
  if (type && !part.lane)
    return body.defineRows(op, rows);
  Value lane = body.build.extractLane(rows[0], part.lane.value_or(0));
  if (!type)
    return body.define(op, lane);
  body.defineRows(op, body.build.splat(lane, getRowType(body.emitter, type)));
}

/// The run that `op` inserts into, as it is afterwards.
static Rows updateRun(BodyLowering &body, vector::InsertOp op,
                      const Part &part) {
  Value stored = op.getValueToStore();
  if (isa<VectorType>(stored.getType()))
    return body.getRows(stored);
  Value row = readRun(body, op.getDest(), part).front();
  return {body.build.insertLane(row, body.getValue(stored), *part.lane)};
}

static void lowerInsert(BodyLowering &body, vector::InsertOp op) {
  VectorType type = op.getDestVectorType();
  Part part = locatePart(body, type, op.getMixedPosition());
  if (part.isPoison)
    return definePoison(body, op);
  Rows updated = updateRun(body, op, part);
  if (part.numRuns == 1)
    return body.defineRows(op, updated);
  if (part.run.isConstant()) {
    // As an array, so that a chain of inserts does not copy all rows each time.
    Value packed = body.getValue(op.getDest());
    int64_t next = part.run.getConstant() * part.rowsInRun;
    for (Value row : updated)
      packed =
          body.build.insert(packed, row, locateRow(type.getShape(), next++));
    return body.define(op, packed);
  }
  Rows rows = body.getRows(op.getDest());
  for (int64_t run : llvm::seq(part.numRuns)) {
    Value isChosen = isRun(body, part, run);
    for (auto [row, update] :
         llvm::zip(llvm::drop_begin(rows, run * part.rowsInRun), updated))
      row = body.build.select(isChosen, update, row);
  }
  body.defineRows(op, rows);
}

static void lowerFromElements(BodyLowering &body, vector::FromElementsOp op) {
  VectorType rowType = getRowType(body.emitter, op.getType());
  int64_t length = rowType.getDimSize(0), offset = 0;
  Rows rows(countRows(op.getType()), body.emitter.getPoison(rowType));
  for (Value element : op.getElements()) {
    Value &row = rows[offset / length];
    row = body.build.insertLane(row, body.getValue(element), offset++ % length);
  }
  body.defineRows(op, rows);
}

static void lowerToElements(BodyLowering &body, vector::ToElementsOp op) {
  Lanes source = body.getLanes(op.getSource());
  for (OpResult result : op->getResults()) {
    Lane lane = source.atOffset(result.getResultNumber());
    body.define(result, body.build.extractLane(lane.row, lane.number));
  }
}

static void lowerStep(BodyLowering &body, vector::StepOp op) {
  body.define(op, body.build.steps(getRowType(body.emitter, op.getType())));
}

static void lowerScale(BodyLowering &body, vector::VectorScaleOp op) {
  body.define(op, body.build.op<LLVM::vscale>(body.emitter.getIndexType(), {}));
}

static void defineMask(BodyLowering &body, TypedValue<VectorType> mask,
                       ArrayRef<IndexValue> bounds) {
  Build &build = body.build;
  VectorType type = mask.getType();
  int64_t length = getRowType(body.emitter, type).getDimSize(0);
  Rows rows(countRows(type), getMaskBelow(build, bounds.back(), length));
  if (type.getRank() < 2)
    return body.defineRows(mask, rows);
  Value off = getMaskBelow(build, 0, length);
  for (auto [number, row] : llvm::enumerate(rows))
    for (auto [index, bound] :
         llvm::zip(locateRow(type.getShape(), number), bounds)) {
      if (!bound.isConstant())
        row = build.select(build.compare(Predicate::sgt, bound.getValue(),
                                         body.emitter.materialize(index)),
                           row, off);
      else if (index >= bound.getConstant())
        row = off;
    }
  body.defineRows(mask, rows);
}

static void lowerCreateMask(BodyLowering &body, vector::CreateMaskOp op) {
  defineMask(body, op.getResult(), body.getIndices(op.getOperands()));
}

static void lowerConstantMask(BodyLowering &body, vector::ConstantMaskOp op) {
  defineMask(body, op.getResult(), IndexValues(op.getMaskDimSizes()));
}

/// LLVM folds a constant wrongly if neither width of lane divides the other. A
/// frozen one is not folded.
static Value emitBitCast(Row &row) {
  auto from = cast<VectorType>(row.operands[0].getType());
  unsigned width = from.getElementTypeBitWidth(),
           other = cast<VectorType>(row.type).getElementTypeBitWidth();
  if (width % other == 0 || other % width == 0)
    return emitCounterpart<vector::BitCastOp, LLVM::BitcastOp>(row);
  return row.build.convert<LLVM::BitcastOp>(
      row.build.same<LLVM::FreezeOp>(row.operands[0]), row.type);
}

template <auto... Functions>
static void addFixedRows(Rules &rules) {
  (rules.add<Functions>(hasFixedVectors), ...);
}

void addVectorRules(Rules &rules) {
  rules.add<lowerBroadcast>();
  rules.add<lowerExtract>();
  rules.add<lowerInsert>();
  rules.add<lowerStep>();
  // These take a scalable dimension whole.
  rules.add<lowerExtractSlice>();
  rules.add<lowerInsertSlice>();
  rules.add<lowerTranspose>();
  addFixedRows<lowerConstantMask, lowerCreateMask, lowerDeinterleave,
               lowerFromElements, lowerInterleave, lowerShapeCast, lowerShuffle,
               lowerToElements>(rules);
  // The width of an `index` lane is not known until it is lowered.
  addKernel<vector::BitCastOp, emitBitCast>(rules, [](Operation *op) {
    return getElementTypeOrSelf(op->getOperand(0)).isIntOrFloat() &&
           getElementTypeOrSelf(op->getResult(0)).isIntOrFloat();
  });
  rules.add<lowerScale>();
}

} // namespace assay::lowering
