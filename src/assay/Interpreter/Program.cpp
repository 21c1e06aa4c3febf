#include "assay/Interpreter/Program.h"

#include "assay/Interpreter/Semantics.h"

using namespace mlir;

namespace assay {

Decoder::Decoder(Program &program, Region &body) : program(program) {
  decode(body);
}

Slot Decoder::operator[](Value value) {
  return {slots.try_emplace(value, slots.size()).first->second, false};
}

Slots Decoder::operator[](ValueRange values) {
  Slots result;
  for (Value value : values)
    result.push_back((*this)[value]);
  return result;
}

/// Whether `use` runs once for each definition of its value, after all others.
static bool isLastUse(OpOperand &use) {
  Block *block = use.get().getParentBlock();
  Operation *user = use.getOwner();
  // Looking further would make decoding quadratic.
  constexpr unsigned mostUses = 32;
  if (user->getBlock() != block || use.get().hasNUsesOrMore(mostUses))
    return false;
  return llvm::all_of(use.get().getUses(), [&](OpOperand &other) {
    Operation *ancestor = block->findAncestorOpInBlock(*other.getOwner());
    return &other == &use || (ancestor && ancestor->isBeforeInBlock(user));
  });
}

Slot Decoder::operand(OpOperand &use) {
  Slot slot = (*this)[use.get()];
  slot.isLastUse = isa<TensorType>(use.get().getType()) && isLastUse(use);
  return slot;
}

Slots Decoder::operands(OperandRange uses) {
  Slots result;
  for (size_t i = 0; i < uses.size(); ++i)
    result.push_back(operand(uses.getBase()[i]));
  return result;
}

const Format &Decoder::format(Type type) { return program.formats[type]; }

Step Decoder::unsupported(Operation *op, const Twine &what) {
  std::string name = op->getName().getStringRef().str();
  if (!what.isTriviallyEmpty())
    name += (" with " + what).str();
  return [name](Frame &frame) { return frame.machine.unsupported(name); };
}

DecodedBlock &Decoder::entry(Block *block) {
  std::unique_ptr<DecodedBlock> &found = blocks[block];
  if (!found) {
    found = std::make_unique<DecodedBlock>();
    found->arguments = (*this)[ValueRange(block->getArguments())];
  }
  return *found;
}

void Decoder::decode(Region &region) {
  for (Block &block : region) {
    DecodedBlock &into = entry(&block);
    for (Operation &op : block)
      decode(&op, into);
  }
}

/// How many scalars and empty parts a value of `format` has. Saturates.
static uint64_t countParts(const Format &format) {
  uint64_t parts = 0;
  for (const Format *field : format.fields)
    parts = llvm::SaturatingAdd(parts, countParts(*field));
  if (format.kind == Format::Sequence)
    parts = llvm::SaturatingMultiply<uint64_t>(
        parts, elementCount(format.shape).value_or(INT64_MAX));
  return std::max<uint64_t>(parts, 1);
}

/// Why values of `type` cannot be computed with, or nothing.
static StringRef obstacle(Type type, Formats &formats) {
  if (auto tuple = dyn_cast<TupleType>(type)) {
    for (Type field : tuple.getTypes())
      if (StringRef why = obstacle(field, formats); !why.empty())
        return why;
    return "";
  }
  if (isa<TensorType, BaseMemRefType>(type))
    return obstacle(cast<ShapedType>(type).getElementType(), formats);
  const Format &format = formats[type];
  if (format.scalar.semantics && format.scalar.width > 64)
    return "a float wider than f64";
  if (format.scalar.width == 0)
    return "i0";
  constexpr uint64_t largestValue = 1 << 24;
  return format.size > largestValue || countParts(format) > largestValue
             ? "a value over 16 MiB"
             : "";
}

/// The extra fuel that `op` takes for the long vectors and arrays that it makes
/// or stores. The rate is low, so that a pass which splits such an op into one
/// for each lane does not seem to hang.
static uint64_t surcharge(Operation *op, Formats &formats) {
  constexpr uint64_t lanesPerStep = 64;
  uint64_t steps = 0;
  for (Type type : op->getNumResults() ? TypeRange(op->getResults())
                                       : TypeRange(op->getOperands()))
    if (!type.isIntOrIndexOrFloat())
      steps += elementCount(formats[type].shape).value_or(0) / lanesPerStep;
  return steps;
}

void Decoder::decode(Operation *op, DecodedBlock &into) {
  (*this)[op->getOperands()];
  (*this)[op->getResults()];
  for (Region &region : op->getRegions())
    decode(region);
  const Semantics::Decode *decodeOp = program.semantics().find(op);
  for (Type type : op->getResultTypes())
    if (StringRef why = obstacle(type, program.formats); !why.empty())
      return into.instructions.push_back({unsupported(op, why), op});

  bool isExit = op->hasTrait<OpTrait::IsTerminator>() && !op->hasSuccessors();
  if (!decodeOp && !isExit)
    return into.instructions.push_back({unsupported(op), op});
  if (decodeOp) {
    if (uint64_t steps = surcharge(op, program.formats)) {
      auto pay = [steps](Frame &frame) {
        return frame.machine.spend(steps) && frame.machine.reserve(0);
      };
      into.instructions.push_back({pay, op});
    }
    return into.instructions.push_back({(*decodeOp)(op, *this), op});
  }
  into.exit = op;
  into.yielded = operands(op->getOperands());
}

Decoder &Program::decoded(FunctionOpInterface function) {
  std::unique_ptr<Decoder> &found = functions[function];
  if (!found)
    found = std::make_unique<Decoder>(*this, function.getFunctionBody());
  return *found;
}

} // namespace assay
