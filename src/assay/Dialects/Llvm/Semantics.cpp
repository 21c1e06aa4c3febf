// The ops of `llvm` on constants, structs and vectors.

#include "assay/Dialects/Llvm/Semantics.h"

#include "assay/Dialects/Common/FloatKernels.h"
#include "assay/Dialects/Common/IntegerKernels.h"
#include "assay/Dialects/Common/Lanes.h"
#include "assay/Dialects/Common/Reductions.h"
#include "assay/Dialects/Common/ValueSteps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay::dialects {

static Step decodeExtractValue(LLVM::ExtractValueOp op, Decoder &code) {
  return [path = op.getPosition(), container = code[op.getContainer()],
          result = code[op.getResult()]](Frame &frame) {
    const Datum *part = &frame[container];
    for (int64_t index : path)
      part = &part->aggregate().elements[index];
    frame[result] = *part;
    return true;
  };
}

static Step decodeInsertValue(LLVM::InsertValueOp op, Decoder &code) {
  return [path = op.getPosition(), container = code[op.getContainer()],
          value = code[op.getValue()],
          result = code[op.getResult()]](Frame &frame) {
    Datum *part = &(frame[result] = frame[container]);
    for (int64_t index : path)
      part = &part->ownAggregate().elements[index];
    *part = frame[value];
    return true;
  };
}

static bool isLane(Machine &machine, const Datum &index, const Datum &vector) {
  return !index.isPoison() && !index.isUndef() &&
         machine.steer(index, "an index") &&
         index.bits < vector.aggregate().elements.size();
}

static bool runExtractElement(LLVM::ExtractElementOp op, Frame &frame) {
  const Datum &vector = frame[op.getVector()], &index = frame[op.getPosition()];
  if (!isLane(frame.machine, index, vector))
    return frame.poison(op);
  return frame.set(op.getResult(), vector.aggregate().elements[index.bits]);
}

static bool runInsertElement(LLVM::InsertElementOp op, Frame &frame) {
  Datum &result = frame[op.getResult()] = frame[op.getVector()];
  const Datum &index = frame[op.getPosition()];
  if (!isLane(frame.machine, index, result))
    return frame.poison(op);
  result.ownAggregate().elements[index.bits] = frame[op.getValue()];
  return true;
}

static bool runShuffle(LLVM::ShuffleVectorOp op, Frame &frame) {
  std::vector<Datum> both = frame[op.getV1()].aggregate().elements, chosen;
  llvm::append_range(both, frame[op.getV2()].aggregate().elements);
  for (int32_t lane : op.getMask()) {
    if (lane >= std::ssize(both))
      return frame.machine.undefined(Hazard::OutOfBounds,
                                     "out of bounds: no such lane");
    chosen.push_back(lane < 0 ? Datum::poison() : both[lane]);
  }
  // A scalable shuffle is a splat, whose mask has the least size.
  chosen.resize(cast<VectorType>(op.getType()).getNumElements(),
                Datum(chosen.front()));
  return frame.set(op.getResult(), Datum::ofFields(std::move(chosen)));
}

/// Some value of `format`. Its bits are such as no fold is likely to choose.
static Datum undefOf(const Format &format) {
  if (format.kind == Format::Scalar || format.kind == Format::Boxed) {
    unsigned width = format.scalar.width;
    APInt bits = APInt::getSplat(llvm::alignTo(width, 8), APInt(8, 0xA5));
    return Datum::ofInteger(bits.trunc(width), Undef | Arbitrary);
  }
  if (format.kind == Format::Sequence)
    return Datum::ofAggregate(format.shape,
                              std::vector<Datum>(*elementCount(format.shape),
                                                 undefOf(format.field(0))));
  std::vector<Datum> fields;
  for (const Format *field : format.fields)
    fields.push_back(undefOf(*field));
  return Datum::ofFields(std::move(fields));
}

static Step decodeUndef(LLVM::UndefOp op, Decoder &code) {
  return decodeFixed(op, code, undefOf(code.format(op.getType())));
}

static Step decodeZero(LLVM::ZeroOp op, Decoder &code) {
  return decodeFixed(op, code, code.format(op.getType()).filledWith({}));
}

static Datum frozen(Datum value) {
  if (dynamic_cast<const Aggregate *>(value.object.get()))
    for (Datum &field : value.ownAggregate().elements)
      field = frozen(field);
  if (value.isPoison() || value.isUndef())
    value.taint = Arbitrary;
  return value;
}

static Datum freezeLane(const Lane &lane) { return frozen(lane.operand(0)); }

/// Floats are combined in the order of the lanes, unless the op has `reassoc`.
template <Kernel Combine>
static Step decodeReduction(Operation *op, Decoder &code) {
  Combiner combine{Combine, ScalarType::of(op->getResultTypes()[0]),
                   flagsOf(op)};
  TermOrder order =
      combine.flags & Lane::Reassociate ? TermOrder::Open : TermOrder::Fixed;
  return [=](Frame &frame) {
    std::vector<Datum> terms;
    if (op->getNumOperands() > 1)
      terms.push_back(frame[op->getOperand(0)]);
    llvm::append_range(terms,
                       frame[op->getOperands().back()].aggregate().elements);
    return frame.set(op->getResult(0), reduceTerms(frame.machine, combine,
                                                   std::move(terms), order));
  };
}

static void addReductionRows(Semantics &table) {
  table.add<LLVM::vector_reduce_add>(decodeReduction<kernels::addi>);
  table.add<LLVM::vector_reduce_mul>(decodeReduction<kernels::muli>);
  table.add<LLVM::vector_reduce_and>(decodeReduction<kernels::andi>);
  table.add<LLVM::vector_reduce_or>(decodeReduction<kernels::ori>);
  table.add<LLVM::vector_reduce_xor>(decodeReduction<kernels::xori>);
  table.add<LLVM::vector_reduce_smax>(decodeReduction<kernels::maxsi>);
  table.add<LLVM::vector_reduce_smin>(decodeReduction<kernels::minsi>);
  table.add<LLVM::vector_reduce_umax>(decodeReduction<kernels::maxui>);
  table.add<LLVM::vector_reduce_umin>(decodeReduction<kernels::minui>);
  Attributes flags{.modelled = "fastmathFlags"};
  table.add<LLVM::vector_reduce_fadd>(decodeReduction<kernels::addf>, flags);
  table.add<LLVM::vector_reduce_fmul>(decodeReduction<kernels::mulf>, flags);
  table.add<LLVM::vector_reduce_fmax>(decodeReduction<kernels::maxnumf>, flags);
  table.add<LLVM::vector_reduce_fmin>(decodeReduction<kernels::minnumf>, flags);
  table.add<LLVM::vector_reduce_fmaximum>(decodeReduction<kernels::maximumf>,
                                          flags);
  table.add<LLVM::vector_reduce_fminimum>(decodeReduction<kernels::minimumf>,
                                          flags);
}

void addLlvmSemantics(Semantics &table) {
  table.add(decodeConstant<LLVM::ConstantOp>, {.modelled = "value"});
  table.add<LLVM::PoisonOp>(decodePoison);
  table.add(decodeUndef);
  table.add(decodeZero);
  table.add<LLVM::vscale>(decodeVectorScale);
  table.add<LLVM::SelectOp>(decodeSelect, {.modelled = "fastmathFlags"});
  table.add(decodeExtractValue, {.modelled = "position"});
  table.add(decodeInsertValue, {.modelled = "position"});
  table.add(runExtractElement);
  table.add(runInsertElement);
  table.add(runShuffle, {.modelled = "mask"});
  table.add<LLVM::BitcastOp>(decodeBitcast);
  table.addKernel<LLVM::FreezeOp>(freezeLane);
  addReductionRows(table);
}

} // namespace assay::dialects
