// The intrinsics of `llvm` on vectors and matrices.

#include "assay/Dialects/Common/ElementAccess.h"
#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/Lanes.h"
#include "assay/Dialects/Common/Promises.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Llvm/Semantics.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay::dialects {

static bool runInsert(LLVM::vector_insert op, Frame &frame) {
  return insertSubvector(op, frame, op.getSrcvec(), op.getDstvec(),
                         op.getPos());
}

static bool runExtract(LLVM::vector_extract op, Frame &frame) {
  return extractSubvector(op, frame, op.getSrcvec(), op.getPos());
}

static bool runActiveLaneMask(LLVM::GetActiveLaneMaskOp op, Frame &frame) {
  auto mask = dyn_cast<VectorType>(op.getType());
  if (!mask || !mask.getElementType().isInteger(1))
    return decodeMistyped(op)(frame);
  const Datum &base = frame[op.getBase()], &bound = frame[op.getN()];
  std::vector<Datum> lanes(mask.getNumElements());
  for (auto [i, lane] : llvm::enumerate(lanes))
    lane =
        Datum::ofIndex(llvm::SaturatingAdd<uint64_t>(base.bits, i) < bound.bits,
                       (base.taint | bound.taint) & ~Undef);
  return giveLanes(frame, op.getRes(), std::move(lanes));
}

/// Loads or stores one lane of `vector`, so many elements past `pointer`.
static bool moveLane(Frame &frame, Value vector, size_t lane,
                     const Datum &pointer, uint64_t elements, bool isStore) {
  const Format &format = frame.elementFormat(vector);
  return frame.machine.steer(pointer, "an address") &&
         loadOrStore(frame.machine, pointer.bits + elements * format.size,
                     format, frame[vector].ownAggregate().elements[lane],
                     isStore);
}

template <typename Op>
static bool moveScattered(Op op, Frame &frame, Value vector, bool isStore) {
  return forEachActiveLane(op, frame, op.getMask(), [&](size_t lane) {
    const Datum &pointer = lanesOf(frame, op.getPtrs())[lane];
    return moveLane(frame, vector, lane, pointer, 0, isStore) &&
           frame.machine.checkAlignment(pointer.bits, op.getAlignment());
  });
}

static bool runGather(LLVM::masked_gather op, Frame &frame) {
  frame[op.getRes()] = op.getPassThru().empty()
                           ? frame.machine.poisonOf(op.getType())
                           : frame[op.getPassThru().front()];
  return moveScattered(op, frame, op.getRes(), false);
}

static bool runScatter(LLVM::masked_scatter op, Frame &frame) {
  return moveScattered(op, frame, op.getValue(), true);
}

/// An expanding load or a compressing store. Its pointer's attributes hold.
template <typename Op>
static Step decodeCompressed(Op op, Decoder &code) {
  constexpr bool isStore = std::is_same_v<Op, LLVM::masked_compressstore>;
  if (!isStore && op->getResultTypes()[0] != op->getOperandTypes()[2])
    return decodeMistyped(op);
  CallGuard guard = decodePromises(
      {op->getOperandTypes(), {}, op.getArgAttrsAttr()}, code.program);
  return [op, guard](Frame &frame) mutable {
    Data operands, none;
    for (Value operand : op->getOperands())
      operands.push_back(frame[operand]);
    Value vector = isStore ? op->getOperand(0) : op->getResult(0);
    if (!isStore)
      frame[vector] = operands.back();
    auto proceed = [&](ArrayRef<Datum> given) {
      uint64_t next = 0;
      return forEachActiveLane(op, frame, op.getMask(), [&](size_t lane) {
        return moveLane(frame, vector, lane, given[isStore ? 1 : 0], next++,
                        isStore);
      });
    };
    return guard ? guard(frame.machine, operands, none, proceed)
                 : proceed(operands);
  };
}

/// Combines the start with the lanes that are on and below the length, in
/// order.
template <Kernel Combine>
static Step decodePredicatedReduction(Operation *op, Decoder &) {
  Combiner combine{Combine, ScalarType::of(op->getResultTypes()[0])};
  return [=](Frame &frame) {
    Machine &machine = frame.machine;
    ArrayRef<Datum> lanes = lanesOf(frame, op->getOperand(1));
    const Datum &length = frame[op->getOperand(3)];
    if (!machine.steer(length, "a size"))
      return false;
    if (length.bits > lanes.size())
      return outOfBounds(machine, length.index(), std::ssize(lanes));
    Datum &result = frame[op->getResult(0)] = frame[op->getOperand(0)];
    return forEachActiveLane(op, frame, op->getOperand(2), [&](size_t lane) {
      if (lane < length.bits)
        result = combine(machine, result, lanes[lane]);
      return true;
    });
  };
}

// A matrix is a vector of its columns.

static bool isMatrix(Machine &machine, Value vector, uint64_t rows,
                     uint64_t columns) {
  uint64_t count = cast<VectorType>(vector.getType()).getNumElements();
  return count == rows * columns ||
         machine.undefined(Hazard::SizeMismatch,
                           "a matrix has another size than its vector");
}

static bool runMatrixTranspose(LLVM::MatrixTransposeOp op, Frame &frame) {
  uint64_t rows = op.getRows(), columns = op.getColumns();
  if (!isMatrix(frame.machine, op.getMatrix(), rows, columns) ||
      !isMatrix(frame.machine, op.getRes(), columns, rows))
    return false;
  std::vector<Datum> lanes(rows * columns);
  for (auto [i, lane] : llvm::enumerate(lanesOf(frame, op.getMatrix())))
    lanes[i % rows * columns + i / rows] = lane;
  return giveLanes(frame, op.getRes(), std::move(lanes));
}

static bool runMatrixMultiply(LLVM::MatrixMultiplyOp op, Frame &frame) {
  Machine &machine = frame.machine;
  uint64_t rows = op.getLhsRows(), inner = op.getLhsColumns(),
           columns = op.getRhsColumns();
  if (!isMatrix(machine, op.getLhs(), rows, inner) ||
      !isMatrix(machine, op.getRhs(), inner, columns) ||
      !isMatrix(machine, op.getRes(), rows, columns) ||
      !machine.spend(rows * columns * inner))
    return false;
  ScalarType type = ScalarType::of(op.getType());
  Combiner add{type.semantics ? kernels::addf : kernels::addi, type};
  Combiner multiply{type.semantics ? kernels::mulf : kernels::muli, type};
  ArrayRef<Datum> lhs = lanesOf(frame, op.getLhs());
  ArrayRef<Datum> rhs = lanesOf(frame, op.getRhs());
  Roundings::OpenScope anyOrder(machine.roundings);
  std::vector<Datum> lanes(rows * columns);
  for (auto [i, sum] : llvm::enumerate(lanes))
    for (uint64_t k = 0; k < inner; ++k) {
      Datum product = multiply(machine, lhs[k * rows + i % rows],
                               rhs[i / rows * inner + k]);
      sum = k == 0 ? product : add(machine, sum, product);
    }
  return giveLanes(frame, op.getRes(), std::move(lanes));
}

template <typename Op>
static bool moveColumns(Op op, Frame &frame, Value matrix, bool isStore) {
  uint64_t rows = op.getRows(), count = rows * op.getColumns();
  const Datum &stride = frame[op.getStride()];
  bool goesOn = isMatrix(frame.machine, matrix, rows, op.getColumns()) &&
                frame.machine.steer(stride, "a stride") &&
                frame.machine.spend(count);
  for (uint64_t i = 0; goesOn && i < count; ++i)
    goesOn = moveLane(frame, matrix, i, frame[op.getData()],
                      i / rows * stride.bits + i % rows, isStore);
  return goesOn;
}

static bool runMatrixLoad(LLVM::MatrixColumnMajorLoadOp op, Frame &frame) {
  return frame.poison(op) && moveColumns(op, frame, op.getRes(), false);
}

static bool runMatrixStore(LLVM::MatrixColumnMajorStoreOp op, Frame &frame) {
  return moveColumns(op, frame, op.getMatrix(), true);
}

static void addPredicatedReductionRows(Semantics &table) {
  using namespace LLVM;
  table.add<VPReduceAddOp>(decodePredicatedReduction<kernels::addi>);
  table.add<VPReduceMulOp>(decodePredicatedReduction<kernels::muli>);
  table.add<VPReduceAndOp>(decodePredicatedReduction<kernels::andi>);
  table.add<VPReduceOrOp>(decodePredicatedReduction<kernels::ori>);
  table.add<VPReduceXorOp>(decodePredicatedReduction<kernels::xori>);
  table.add<VPReduceSMaxOp>(decodePredicatedReduction<kernels::maxsi>);
  table.add<VPReduceSMinOp>(decodePredicatedReduction<kernels::minsi>);
  table.add<VPReduceUMaxOp>(decodePredicatedReduction<kernels::maxui>);
  table.add<VPReduceUMinOp>(decodePredicatedReduction<kernels::minui>);
  table.add<VPReduceFAddOp>(decodePredicatedReduction<kernels::addf>);
  table.add<VPReduceFMulOp>(decodePredicatedReduction<kernels::mulf>);
  table.add<VPReduceFMaxOp>(decodePredicatedReduction<kernels::maxnumf>);
  table.add<VPReduceFMinOp>(decodePredicatedReduction<kernels::minnumf>);
}

void addLlvmVectorSemantics(Semantics &table) {
  table.add<LLVM::StepVectorOp>(decodeStep);
  table.add<LLVM::vector_interleave2>(decodeInterleave);
  table.add<LLVM::vector_deinterleave2>(decodeDeinterleave);
  table.add(runInsert, {.modelled = "pos"});
  table.add(runExtract, {.modelled = "pos"});
  table.add(runActiveLaneMask);
  table.add(runGather, {.modelled = "alignment"});
  table.add(runScatter, {.modelled = "alignment"});
  Attributes promises{.modelled = "arg_attrs", .refused = "res_attrs"};
  table.add(decodeCompressed<LLVM::masked_expandload>, promises);
  table.add(decodeCompressed<LLVM::masked_compressstore>, promises);
  addPredicatedReductionRows(table);
  table.add(runMatrixTranspose, {.modelled = "rows columns"});
  table.add(runMatrixMultiply,
            {.modelled = "lhs_rows lhs_columns rhs_columns"});
  Attributes columns{.modelled = "rows columns", .ignored = "isVolatile"};
  table.add(runMatrixLoad, columns);
  table.add(runMatrixStore, columns);
}

} // namespace assay::dialects
