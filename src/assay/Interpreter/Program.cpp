#include "assay/Interpreter/Program.h"

#include "assay/Interpreter/Semantics.h"
#include "assay/Interpreter/VectorScale.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

/// The data layout around `op`, if anything specifies one.
static std::optional<DataLayout> specifiedLayout(Operation *op) {
  for (Operation *scope = op; scope; scope = scope->getParentOp()) {
    auto module = dyn_cast<ModuleOp>(scope);
    auto other = dyn_cast<DataLayoutOpInterface>(scope);
    if ((module && module.getDataLayoutSpec()) ||
        (other && other.getDataLayoutSpec()))
      return DataLayout::closest(op);
  }
  return std::nullopt;
}

/// Whether memory can be laid out as `layout` says.
static bool isSupported(const DataLayout &layout, MLIRContext *context) {
  auto order = dyn_cast_if_present<StringAttr>(layout.getEndianness());
  bool hasPointers = context->getLoadedDialect("llvm");
  uint64_t indexWidth = layout.getTypeSizeInBits(IndexType::get(context));
  Builder types(context);
  bool pads =
      llvm::any_of(std::array<Type, 7>{types.getI8Type(), types.getI16Type(),
                                       types.getI32Type(), types.getI64Type(),
                                       types.getF16Type(), types.getF32Type(),
                                       types.getF64Type()},
                   [&](Type type) {
                     return 8 * layout.getTypeABIAlignment(type) >
                            type.getIntOrFloatBitWidth();
                   });
  return !(order && order == "big") && !pads && indexWidth > 0 &&
         indexWidth <= 64 &&
         (!hasPointers ||
          layout.getTypeSizeInBits(LLVM::LLVMPointerType::get(context)) == 64);
}

/// Whether an entry such as `i16:32` aligns a scalar to more than its size.
static bool padsScalar(StringRef entry) {
  unsigned width = 0, alignment = 0;
  bool isOfScalar = entry.consume_front("i") || entry.consume_front("f");
  return isOfScalar && !entry.consumeInteger(10, width) &&
         entry.consume_front(":") && !entry.consumeInteger(10, alignment) &&
         alignment > llvm::PowerOf2Ceil(std::max(width, 8U));
}

/// `isSupported`, for the layout that a module around `op` gives in LLVM's
/// notation.
static bool hasSupportedLlvmLayout(Operation *op) {
  auto module = op->getParentOfType<ModuleOp>();
  auto layout = module ? module->getAttrOfType<StringAttr>(
                             LLVM::LLVMDialect::getDataLayoutAttrName())
                       : nullptr;
  return !layout ||
         llvm::none_of(llvm::split(layout, '-'), [](StringRef entry) {
           bool isOfPointers =
               entry.consume_front("p:") || entry.consume_front("p0:");
           return isOfPointers ? !entry.starts_with("64")
                               : entry == "E" || padsScalar(entry);
         });
}

Decoder::Decoder(Program &program, Region &body) : program(program) {
  Operation *owner = body.getParentOp();
  auto refuseLayout = [&](StringRef attribute) {
    entry(&body.front())
        .instructions.push_back(
            {unsupported(owner, "this data layout", attribute), owner});
  };
  std::optional<DataLayout> layout = specifiedLayout(owner);
  if (layout && !isSupported(*layout, body.getContext())) {
    refuseLayout("dlti.dl_spec");
  } else if (!hasSupportedLlvmLayout(owner)) {
    refuseLayout(LLVM::LLVMDialect::getDataLayoutAttrName());
  } else {
    if (layout)
      indexBits = layout->getTypeSizeInBits(IndexType::get(body.getContext()));
    decode(body);
  }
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

ScalarType Decoder::scalarType(Type type) const {
  if (indexBits < 64 && getElementTypeOrSelf(type).isIndex())
    return {indexBits};
  return ScalarType::of(type);
}

Step Decoder::unsupported(Operation *op, const Twine &what) {
  return unsupported(op, what, op->getName().getStringRef());
}

Step Decoder::unsupported(Operation *op, const Twine &what, StringRef subject) {
  std::string text = op->getName().getStringRef().str();
  if (!what.isTriviallyEmpty())
    text += (" with " + what).str();
  return [text, subject = subject.str()](Frame &frame) {
    return frame.machine.unsupported(text, subject);
  };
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

namespace {
/// A type whose values cannot be computed with, and why.
struct Obstacle {
  Type type;
  StringRef why;
};
} // namespace

static std::optional<Obstacle> findObstacle(Type type, Formats &formats) {
  if (auto tuple = dyn_cast<TupleType>(type)) {
    for (Type field : tuple.getTypes())
      if (auto found = findObstacle(field, formats))
        return found;
    return std::nullopt;
  }
  if (isa<TensorType, BaseMemRefType>(type))
    return findObstacle(cast<ShapedType>(type).getElementType(), formats);
  const Format &format = formats[type];
  if (format.scalar.semantics && format.scalar.width > 64)
    return Obstacle{getElementTypeOrSelf(type), "a float wider than f64"};
  if (format.scalar.width == 0)
    return Obstacle{getElementTypeOrSelf(type), "i0"};
  constexpr uint64_t largestValue = 1 << 24;
  if (format.size > largestValue || countParts(format) > largestValue)
    return Obstacle{type, "a value over 16 MiB"};
  return std::nullopt;
}

/// A step that ends the run, if `op` gives a value that cannot be computed
/// with, or its sizes disagree.
std::optional<Step> Decoder::refuse(Operation *op) {
  for (Type type : op->getResultTypes())
    if (auto obstacle = findObstacle(type, program.formats)) {
      std::string name;
      llvm::raw_string_ostream(name) << obstacle->type;
      return unsupported(op, obstacle->why, name);
    }
  if (hasUnevenScaling(op))
    return [](Frame &frame) {
      return frame.machine.undefined(
          Hazard::SizeMismatch, "a scalable size does not fit a fixed one");
    };
  return std::nullopt;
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
  auto append = [&](Step step) {
    into.instructions.push_back({std::move(step), op});
  };
  if (auto refusal = refuse(op))
    return append(std::move(*refusal));
  const Semantics::Row *row = program.semantics().rowOf(op);
  if (!row || !row->decode) {
    if (!op->hasTrait<OpTrait::IsTerminator>() || op->hasSuccessors())
      return append(unsupported(op));
    into.exit = op;
    into.yielded = operands(op->getOperands());
    return;
  }
  if (StringRef refused = row->refusedOn(op); !refused.empty())
    return append(unsupported(op, refused, refused));
  if (uint64_t steps = surcharge(op, program.formats))
    append([steps](Frame &frame) {
      return frame.machine.spend(steps) && frame.machine.reserve(0);
    });
  append(row->decode(op, *this));
  if (indexBits < 64 && op->getNumResults() > 0)
    append([op](Frame &frame) {
      frame.wrapIndices(op->getResults());
      return true;
    });
}

const CallGuard *Program::guardOf(FunctionOpInterface function) {
  if (auto known = guards.find(function); known != guards.end())
    return known->second.get();
  const Semantics::Row *row = table->rowOf(function);
  CallGuard guard;
  if (StringRef refused = row ? row->refusedOn(function) : ""; !refused.empty())
    guard = [refused](Machine &machine, auto &&...) {
      return machine.unsupported("a function with " + refused, refused);
    };
  else if (row && row->guard)
    guard = row->guard(function, *this);
  std::unique_ptr<CallGuard> &kept = guards[function];
  if (guard)
    kept = std::make_unique<CallGuard>(std::move(guard));
  return kept.get();
}

Decoder &Program::decoded(FunctionOpInterface function) {
  std::unique_ptr<Decoder> &found = functions[function];
  if (!found)
    found = std::make_unique<Decoder>(*this, function.getFunctionBody());
  return *found;
}

} // namespace assay
