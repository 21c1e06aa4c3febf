#include "assay/Registry/Schedules.h"

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using llvm::formatv;

namespace assay {

std::string StepWriter::typeOf(StringRef op) {
  return formatv("!transform.op<\"{0}\">", op);
}

std::string StepWriter::list(ArrayRef<int64_t> numbers) {
  return formatv("[{0}]", llvm::iterator_range(numbers));
}

std::vector<std::string> StepWriter::write(const Twine &text,
                                           unsigned results) {
  std::vector<std::string> names(results);
  for (std::string &name : names)
    name = formatv("%s{0}_{1}", number, values++);
  if (results > 0)
    lines += llvm::join(names, ", ") + " = ";
  lines += ("transform." + text + "\n").str();
  return names;
}

static std::string signatureOf(StringRef operand, StringRef result,
                               unsigned results) {
  if (results == 0)
    return operand.str();
  return formatv(results == 1 ? "({0}) -> {1}" : "({0}) -> ({1})", operand,
                 llvm::join(SmallVector<StringRef>(results, result), ", "));
}

std::string StepWriter::select(Operation *op, StringRef type) {
  unsigned count = 0, position = 0;
  payload->walk([&](Operation *other) {
    position = other == op ? count : position;
    count += other->getName() == op->getName();
  });
  std::string all =
      write("structured.match ops{[\"" + op->getName().getStringRef() +
                "\"]} in " + root + " : " + signatureOf(anyOp, type, 1),
            1)[0];
  if (count == 1)
    return all;
  // So that a reducer can erase the later ops.
  return write("split_handle " + all +
                   " {fail_on_payload_too_small = false} : " +
                   signatureOf(type, type, count),
               count)[position];
}

std::vector<std::string> StepWriter::apply(StringRef name, StringRef handle,
                                           const Twine &rest, unsigned results,
                                           StringRef type) {
  return write(name + " " + handle + " " + rest + " : " +
                   signatureOf(type, anyOp, results),
               results);
}

std::vector<std::string> StepWriter::apply(StringRef name, Operation *op,
                                           const Twine &rest, unsigned results,
                                           StringRef type) {
  return apply(name, select(op, type), rest, results, type);
}

std::string StepWriter::someOf(ArrayRef<StringRef> flags) {
  SmallVector<StringRef> drawn;
  for (StringRef flag : flags)
    if (choices.chance(35))
      drawn.push_back(flag);
  return drawn.empty() ? "" : "{" + llvm::join(drawn, ", ") + "}";
}

SmallVector<int64_t> StepWriter::permutation(size_t size) {
  auto order = llvm::to_vector(llvm::seq<int64_t>(size));
  for (size_t at = 0; at + 1 < size; ++at)
    std::swap(order[at], order[at + choices.below(size - at)]);
  return order;
}

void Schedules::addPlain(std::function<bool(Operation *)> applies,
                         StringRef name, unsigned results, unsigned weight) {
  add({std::move(applies),
       [name = name.str(), results](Operation *op, StepWriter &writer) {
         writer.apply(name, op, "", results);
       },
       weight});
}

void Schedules::addPatterns(StringRef set, StringRef ops,
                            std::vector<std::string> options) {
  auto applies = [prefixes = llvm::to_vector_of<std::string>(
                      llvm::split(ops, ' '))](Operation *op) {
    return llvm::any_of(prefixes, [&](StringRef name) {
      return op->getName().getStringRef().starts_with(name);
    });
  };
  auto write = [set = set.str(), options = std::move(options)](
                   Operation *op, StepWriter &writer) {
    std::string function =
        writer.select(op->getParentOfType<FunctionOpInterface>());
    writer.write("apply_patterns to " + function +
                 " { transform.apply_patterns." + set + " " +
                 writer.choices.among(options) + " } : " + StepWriter::anyOp);
  };
  constexpr unsigned weight = 2;
  add({applies, write, weight});
}

void Schedules::addCondition(ArrayRef<StringRef> names, Condition condition) {
  for (StringRef name : names)
    conditions[("transform." + name).str()] = condition;
}

Schedules::Condition Schedules::conditionOf(Operation *step) const {
  return conditions.lookup(step->getName().getStringRef());
}

} // namespace assay
