#include "assay/Interpreter/Semantics.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

static void appendNames(std::vector<std::string> &names, StringRef list) {
  for (StringRef name : llvm::split(list, ' '))
    if (!name.empty())
      names.push_back(name.str());
}

void Semantics::Row::classify(Attributes attributes) {
  appendNames(accepted, attributes.modelled);
  appendNames(accepted, attributes.ignored);
  appendNames(refused, attributes.refused);
}

StringRef Semantics::Row::refusedOn(Operation *op) const {
  for (const std::string &name : refused) {
    Attribute value = op->getAttr(name);
    auto list = dyn_cast_if_present<ArrayAttr>(value);
    if (value && !(list && list.empty()))
      return name;
  }
  return "";
}

Semantics::Row &Semantics::define(StringRef name, Attributes attributes) {
  Row &row = rows[name] = Row();
  row.classify(attributes);
  return row;
}

void Semantics::add(StringRef name, Decode decode, Attributes attributes) {
  // Libraries and reductions may still want the kernel of an op that is
  // replaced.
  Kernel kernel = findKernel(name);
  Row &row = define(name, attributes);
  row.decode = std::move(decode);
  row.kernel = kernel;
}

void Semantics::addKernel(StringRef name, Kernel kernel, DecodeLane decode,
                          Attributes attributes) {
  Row &row = define(name, attributes);
  row.kernel = kernel;
  row.decode = [kernel, decode = std::move(decode)](Operation *op,
                                                    Decoder &code) {
    Lane lane = decodeLane(op, code);
    if (decode)
      decode(op, lane);
    return decodeElementwise(op, code, kernel, std::move(lane));
  };
}

void Semantics::addFamily(StringRef description, bool (*matches)(Operation *),
                          Decode decode, Attributes attributes) {
  families.push_back({description.str(), matches, {std::move(decode)}});
  families.back().row.classify(attributes);
}

Semantics::Decode Semantics::rereading(Trampoline call, Erased run,
                                       bool isSpeculatable) {
  return [=](Operation *op, Decoder &code) -> Step {
    Slots guarded;
    if (isSpeculatable)
      for (Value operand : op->getOperands())
        if (isa<IndexType, ShapedType>(operand.getType()))
          guarded.push_back(code[operand]);
    return [=](Frame &frame) {
      for (Slot slot : guarded) {
        if (frame[slot].isPoison() || frame[slot].isUndef())
          return frame.poison(op);
        frame.machine.steer(frame[slot], "an index");
      }
      return call(run, op, frame);
    };
  };
}

const Semantics::Row *Semantics::rowOf(Operation *op) const {
  if (auto row = rows.find(op->getName().getStringRef()); row != rows.end())
    return &row->second;
  for (const Family &family : families)
    if (family.matches(op))
      return &family.row;
  return nullptr;
}

const Semantics::Decode *Semantics::find(Operation *op) const {
  const Row *row = rowOf(op);
  return row && row->decode ? &row->decode : nullptr;
}

Kernel Semantics::findKernel(StringRef name) const {
  auto row = rows.find(name);
  return row == rows.end() ? nullptr : row->second.kernel;
}

std::vector<std::string> Semantics::names() const {
  std::vector<std::string> all;
  for (const auto &[name, row] : rows)
    if (row.decode)
      all.push_back(name.str());
  for (const Family &family : families)
    all.push_back(family.description);
  llvm::sort(all);
  return all;
}

/// Whether `flagsOf` reads the attribute or property `name` of `op`.
static bool isFlag(Operation *op, StringRef name) {
  auto is = [&](auto interface, StringRef spelling) {
    return name == spelling && isa<decltype(interface)>(op);
  };
  return is(arith::ArithIntegerOverflowFlagsInterface(), "overflowFlags") ||
         is(arith::ArithFastMathInterface(), "fastmath") ||
         is(LLVM::IntegerOverflowFlagsInterface(), "overflowFlags") ||
         is(LLVM::FastmathFlagsInterface(), "fastmathFlags") ||
         is(LLVM::ExactFlagInterface(), "isExact") ||
         is(LLVM::NonNegFlagInterface(), "nonNeg") ||
         is(LLVM::DisjointFlagInterface(), "isDisjoint");
}

std::optional<std::vector<std::string>>
Semantics::unclassifiedAttributes(Operation *op) const {
  const Row *row = rowOf(op);
  if (!row)
    return std::nullopt;
  llvm::SetVector<StringAttr> all(llvm::from_range,
                                  op->getName().getAttributeNames());
  if (auto properties =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
    for (NamedAttribute property : properties)
      all.insert(property.getName());
  std::vector<std::string> missing;
  for (StringRef name : all) {
    bool isListed = llvm::is_contained(row->accepted, name) ||
                    llvm::is_contained(row->refused, name);
    bool groupsOperands = name == "operandSegmentSizes";
    if (!isListed && !groupsOperands && !(row->kernel && isFlag(op, name)))
      missing.push_back(name.str());
  }
  return missing;
}

} // namespace assay
