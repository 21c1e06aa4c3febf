#include "assay/Dialects/Builtin/Semantics.h"

#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/IR/BuiltinOps.h"

using namespace mlir;

namespace assay::dialects {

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
    if (field.object && !isSymbolic(field))
      llvm::append_range(fields, field.aggregate().elements);
    else
      fields.push_back(field);
  }
  return fields;
}

/// Whether two tensors or memrefs differ only in the signs of their integers.
static bool differsInSign(Type from, Type to) {
  auto source = dyn_cast<ShapedType>(from), target = dyn_cast<ShapedType>(to);
  return source && target && isa<IntegerType>(target.getElementType()) &&
         !isa<ShapedType>(source.getElementType()) &&
         ScalarType::of(from) == ScalarType::of(to) &&
         source.clone(target.getElementType()) == target;
}

static std::optional<Datum> convert(Machine &machine, const Datum &value,
                                    Type from, Type to) {
  const Format &source = machine.program.formats[from];
  const Format &target = machine.program.formats[to];
  if (from == to || differsInSign(from, to))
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
    return resized(value, source.scalar.width, target.scalar.width);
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

void addBuiltinSemantics(Semantics &table) { table.add(runUnrealizedCast); }

} // namespace assay::dialects
