#include "assay/Interpreter/Semantics.h"

#include "assay/Interpreter/Ops/Ops.h"

using namespace mlir;

namespace assay {

void Semantics::add(StringRef name, Decode decode) {
  rows[name] = std::move(decode);
}

void Semantics::add(std::initializer_list<const char *> names, Kernel kernel) {
  for (const char *name : names) {
    kernels[name] = kernel;
    add(name, [kernel](Operation *op, Decoder &code) {
      return decodeElementwise(op, code, kernel);
    });
  }
}

void Semantics::addFamily(StringRef description, bool (*matches)(Operation *),
                          Decode decode) {
  families.push_back({description.str(), matches, std::move(decode)});
}

void Semantics::addRow(StringRef name, Trampoline call, Erased run, Row row) {
  add(name, [=](Operation *op, Decoder &code) -> Step {
    Slots guarded;
    if (row == Row::Speculate)
      for (Value operand : op->getOperands())
        if (isa<IndexType, ShapedType>(operand.getType()))
          guarded.push_back(code[operand]);
    return [=](Frame &frame) {
      for (Slot slot : guarded) {
        if (frame[slot].isPoison())
          return frame.poison(op);
        frame.machine.steer(frame[slot], "an index");
      }
      return call(run, op, frame);
    };
  });
}

const Semantics::Decode *Semantics::find(Operation *op) const {
  if (auto row = rows.find(op->getName().getStringRef()); row != rows.end())
    return &row->second;
  for (const Family &family : families)
    if (family.matches(op))
      return &family.decode;
  return nullptr;
}

std::vector<std::string> Semantics::names() const {
  std::vector<std::string> all;
  for (StringRef name : rows.keys())
    all.push_back(name.str());
  for (const Family &family : families)
    all.push_back(family.description);
  llvm::sort(all);
  return all;
}

} // namespace assay
