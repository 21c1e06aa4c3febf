// The ops of `llvm` on structs and vectors.

#include "assay/Interpreter/Ops/Ops.h"
#include "assay/Interpreter/Ops/Reductions.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {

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
  return !index.isPoison() && machine.steer(index, "an index") &&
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
  for (int32_t lane : op.getMask())
    chosen.push_back(lane < 0 ? Datum::poison() : both[lane]);
  return frame.set(op.getResult(), Datum::ofFields(std::move(chosen)));
}

static bool runBitcast(LLVM::BitcastOp op, Frame &frame) {
  const Datum &source = frame[op.getArg()];
  unsigned from = ScalarType::of(op.getArg().getType()).width;
  unsigned to = ScalarType::of(op.getType()).width;
  ArrayRef<Datum> lanes = isa<VectorType>(op.getArg().getType())
                              ? ArrayRef(source.aggregate().elements)
                              : source;
  APInt bits(from * lanes.size(), 0);
  for (auto [i, lane] : llvm::enumerate(lanes))
    bits.insertBits(lane.integer(from), i * from);
  std::vector<Datum> result;
  for (unsigned bit = 0; bit + to <= bits.getBitWidth(); bit += to) {
    uint8_t taint = 0;
    for (unsigned i = bit / from; i <= (bit + to - 1) / from; ++i)
      taint |= reinterpreted(lanes[i].taint);
    result.push_back(Datum::ofInteger(bits.extractBits(to, bit), taint));
  }
  return frame.set(op.getResult(), regroup(Datum::ofFields(std::move(result)),
                                           frame.code.format(op.getType())));
}

// Any value would do, so one that came from poison proves nothing.
static Datum frozen(Datum value) {
  if (dynamic_cast<const Aggregate *>(value.object.get()))
    for (Datum &field : value.ownAggregate().elements)
      field = frozen(field);
  value.taint = value.isPoison() ? Inexact | Unstable : value.taint;
  return value;
}

static Datum freeze(const Lane &lane) { return frozen(*lane.operands[0]); }

static Semantics::Decode reduction(StringRef combiner) {
  return [combiner](Operation *op, Decoder &) -> Step {
    return [=](Frame &frame) {
      Value result = op->getResult(0);
      return frame.set(
          result,
          reduce(frame.machine, combiner, frame[op->getOperands().back()],
                 op->getNumOperands() > 1 ? &frame[op->getOperand(0)] : nullptr,
                 result.getType()));
    };
  };
}

void addLlvmValueOps(Semantics &table) {
  table.add(decodeExtractValue);
  table.add(decodeInsertValue);
  table.add(runExtractElement);
  table.add(runInsertElement);
  table.add(runShuffle);
  table.add(runBitcast);
  table.add({"llvm.freeze"}, freeze);
  for (auto [name, combiner] : {std::pair("add", "arith.addi"),
                                {"mul", "arith.muli"},
                                {"and", "arith.andi"},
                                {"or", "arith.ori"},
                                {"xor", "arith.xori"},
                                {"smax", "arith.maxsi"},
                                {"smin", "arith.minsi"},
                                {"umax", "arith.maxui"},
                                {"umin", "arith.minui"},
                                {"fadd", "arith.addf"},
                                {"fmul", "arith.mulf"},
                                {"fmax", "arith.maxnumf"},
                                {"fmin", "arith.minnumf"},
                                {"fmaximum", "arith.maximumf"},
                                {"fminimum", "arith.minimumf"}})
    table.add(std::string("llvm.intr.vector.reduce.") + name,
              reduction(combiner));
}

} // namespace assay
