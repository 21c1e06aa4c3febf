// Ops that make, pick or relabel a value of any type: constants, poison,
// selects, tuples and unrealized casts.

#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Ops/Ops.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace assay {

Step decodeNothing(Operation *, Decoder &) {
  return [](Frame &) { return true; };
}

static Step decodeConstant(Operation *op, Decoder &code) {
  Slot result = code[op->getResult(0)];
  // Made at the first run, which has the limits to make it under.
  return [op, result, value = std::optional<Datum>()](Frame &frame) mutable {
    if (!value)
      value = frame.machine.constant(op->getAttr("value"),
                                     op->getResult(0).getType());
    if (value)
      frame[result] = *value;
    return value.has_value();
  };
}

template <int64_t Value>
static Step decodeFilled(Operation *op, Decoder &code) {
  Slot result = code[op->getResult(0)];
  Datum value =
      code.format(op->getResult(0).getType()).filledWith(Datum::ofIndex(Value));
  return [=](Frame &frame) {
    frame[result] = value;
    return true;
  };
}

static Step decodePoison(Operation *op, Decoder &) {
  return [op](Frame &frame) { return frame.poison(op); };
}

static Datum selectLane(const Lane &lane) {
  const Datum &condition = *lane.operands[0];
  Datum chosen = *lane.operands[condition.bits ? 1 : 2];
  chosen.taint |= condition.taint;
  return chosen;
}

static Step decodeSelect(Operation *op, Decoder &code) {
  if (isa<ShapedType>(op->getOperand(0).getType()))
    return decodeElementwise(op, code, selectLane, decodeLane(op, code));
  Slots in = code[op->getOperands()];
  Slot result = code[op->getResult(0)];
  return [=](Frame &frame) {
    const Datum &condition = frame[in[0]];
    if (condition.isPoison())
      return frame.poison(op);
    Datum &chosen = frame[result] = frame[in[condition.bits ? 1 : 2]];
    if (chosen.object)
      return frame.machine.steer(condition, "a condition");
    chosen.taint |= condition.taint ? Inexact | Unstable : 0;
    return true;
  };
}

static Step decodeTuple(Operation *op, Decoder &code) {
  if (op->getNumResults() != 1 || !isa<TupleType>(op->getResult(0).getType()))
    return Decoder::unsupported(op, "this result");
  return [in = code[op->getOperands()],
          result = code[op->getResult(0)]](Frame &frame) {
    std::vector<Datum> fields;
    for (Slot slot : in)
      fields.push_back(frame[slot]);
    frame[result] = Datum::ofFields(std::move(fields));
    return true;
  };
}

static Step decodeTupleElement(Operation *op, Decoder &code) {
  auto index = op->getAttrOfType<IntegerAttr>("index");
  auto tuple = op->getNumOperands() == 1 && op->getNumResults() == 1
                   ? dyn_cast<TupleType>(op->getOperand(0).getType())
                   : nullptr;
  if (!index || !tuple || index.getValue().uge(tuple.size()))
    return Decoder::unsupported(op, "this index");
  return
      [position = index.getValue().getZExtValue(), in = code[op->getOperand(0)],
       result = code[op->getResult(0)]](Frame &frame) {
        frame[result] = frame[in].aggregate().elements[position];
        return true;
      };
}

/// The width of the integers of `type`, if it is the descriptor of `memref`.
static std::optional<unsigned> descriptorWidth(Type type, Type memref) {
  auto fields = dyn_cast<LLVM::LLVMStructType>(type);
  auto base = dyn_cast<BaseMemRefType>(memref);
  if (!fields || !base ||
      fields.getBody().size() != (!base.hasRank()  ? 2
                                  : base.getRank() ? 5
                                                   : 3))
    return std::nullopt;
  return ScalarType::of(fields.getBody()[base.hasRank() ? 2 : 0]).width;
}

/// The scalars of a descriptor, whose sizes and strides are nested in arrays.
static Data descriptorFields(const Datum &descriptor) {
  Data fields;
  for (const Datum &field : descriptor.aggregate().elements) {
    if (field.object)
      llvm::append_range(fields, field.aggregate().elements);
    else
      fields.push_back(field);
  }
  return fields;
}

static std::optional<Datum> convert(Machine &machine, const Datum &value,
                                    Type from, Type to) {
  const Format &source = machine.program.formats[from];
  const Format &target = machine.program.formats[to];
  if (from == to)
    return value;
  if (auto width = descriptorWidth(to, from)) {
    if (value.isPoison())
      return machine.poisonOf(to);
    auto fields =
        toDescriptor(machine, value.view(), cast<BaseMemRefType>(from), *width,
                     Allocation::Borrowed);
    if (!fields)
      return std::nullopt;
    return regroup(Datum::ofFields({fields->begin(), fields->end()}), target);
  }
  if (auto width = descriptorWidth(from, to))
    return fromDescriptor(machine, descriptorFields(value), isa<MemRefType>(to),
                          *width);
  if (source.kind == Format::Scalar && target.kind == Format::Scalar)
    return Datum::ofInteger(
        value.integer(source.scalar.width).sextOrTrunc(target.scalar.width),
        value.taint);
  if (source.kind != Format::Boxed && target.kind != Format::Boxed)
    return regroup(value, target);
  machine.unsupported("builtin.unrealized_conversion_cast of these types");
  return std::nullopt;
}

static bool runUnrealizedCast(UnrealizedConversionCastOp op, Frame &frame) {
  Machine &machine = frame.machine;
  Data in;
  for (Value operand : op.getInputs())
    in.push_back(frame[operand]);
  if (in.size() == op.getNumResults())
    return llvm::all_of(op.getResults(), [&](OpResult result) {
      unsigned i = result.getResultNumber();
      return frame.set(result,
                       convert(machine, in[i], op.getOperand(i).getType(),
                               result.getType()));
    });
  // A memref, from the arguments that a lowered function takes for it.
  auto memref = op.getNumResults() == 1
                    ? dyn_cast<BaseMemRefType>(op.getResult(0).getType())
                    : nullptr;
  if (!memref ||
      std::ssize(in) != (memref.hasRank() ? 3 + 2 * memref.getRank() : 2))
    return machine.unsupported(
        "builtin.unrealized_conversion_cast of these types");
  Type index = op.getOperand(memref.hasRank() ? 2 : 0).getType();
  return frame.set(op.getResult(0),
                   fromDescriptor(machine, in, memref.hasRank(),
                                  ScalarType::of(index).width));
}

void addValueOps(Semantics &table) {
  for (const char *name :
       {"arith.constant", "index.constant", "index.bool.constant",
        "complex.constant", "llvm.mlir.constant"})
    table.add(name, decodeConstant);
  for (const char *name : {"ub.poison", "llvm.mlir.poison", "llvm.mlir.undef"})
    table.add(name, decodePoison);
  table.add("llvm.mlir.zero", decodeFilled<0>);
  table.add("index.sizeof", decodeFilled<64>);
  // Scalable vectors have their least size.
  table.add("vector.vscale", decodeFilled<1>);
  table.add("llvm.intr.vscale", decodeFilled<1>);
  table.add("arith.select", decodeSelect);
  table.add("llvm.select", decodeSelect);
  table.add("stablehlo.tuple", decodeTuple);
  table.add("mhlo.tuple", decodeTuple);
  table.add("stablehlo.get_tuple_element", decodeTupleElement);
  table.add("mhlo.get_tuple_element", decodeTupleElement);
  table.add(runUnrealizedCast);
}

} // namespace assay
