// The decorations that are attributes of frameworks, or of nobody.

#include "assay/Targets/Decoration.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay::decoration {

static size_t countLeaves(Type type) {
  auto tuple = dyn_cast<TupleType>(type);
  if (!tuple)
    return 1;
  size_t count = 0;
  for (Type element : tuple)
    count += countLeaves(element);
  return count;
}

/// XLA's attributes for a tuple of `leaves`: one for all, or a part for each.
static NamedAttribute drawLeafAttribute(Builder builder, size_t leaves,
                                        Choices &choices) {
  if (choices.chance(15))
    return {"mhlo.sharding", builder.getStringAttr("{replicated}")};
  // With a part too many, the tuple cannot be flattened.
  leaves += choices.chance(5);
  SmallVector<bool> flags;
  std::vector<std::string> shares;
  for (size_t leaf = 0; leaf < leaves; ++leaf) {
    flags.push_back(choices.chance(50));
    shares.push_back("{maximal device=" + std::to_string(leaf) + "}");
  }
  if (choices.chance(35))
    return {"mhlo.parameter_replication", builder.getBoolArrayAttr(flags)};
  return {"mhlo.sharding",
          builder.getStringAttr("{" + llvm::join(shares, ", ") + "}")};
}

static void addLeafAttributes(func::FuncOp function, Choices &choices) {
  auto draw = [&](Type type) -> std::optional<NamedAttribute> {
    if (countLeaves(type) == 0 ||
        !choices.chance(isa<TupleType>(type) ? 60 : 10))
      return std::nullopt;
    return drawLeafAttribute(Builder(function), countLeaves(type), choices);
  };
  for (auto [i, type] : llvm::enumerate(function.getArgumentTypes()))
    if (std::optional<NamedAttribute> drawn = draw(type))
      function.setArgAttr(i, drawn->getName(), drawn->getValue());
  for (auto [i, type] : llvm::enumerate(function.getResultTypes()))
    if (std::optional<NamedAttribute> drawn = draw(type))
      function.setResultAttr(i, drawn->getName(), drawn->getValue());
}

void addPositionalAttributes(ModuleOp module, Choices &choices) {
  Builder builder(module.getContext());
  for (func::FuncOp function : collect<func::FuncOp>(module)) {
    addLeafAttributes(function, choices);
    if (function.getNumArguments() == 0 || function.getNumResults() == 0 ||
        !choices.chance(60))
      continue;
    unsigned argument = choices.below(function.getNumArguments());
    StringRef name =
        choices.oneOf<StringRef>({"tf.aliasing_output", "iree.abi.output"});
    function.setArgAttr(
        argument, name,
        builder.getI32IntegerAttr(choices.below(function.getNumResults())));
  }
}

void addTags(ModuleOp module, Choices &choices) {
  Builder builder(module.getContext());
  int count = 0;
  module.getBody()->walk([&](Operation *op) {
    if (choices.chance(30))
      op->setAttr("probe.id", builder.getI32IntegerAttr(count++));
  });
  auto functions = llvm::to_vector(module.getOps<func::FuncOp>());
  if (!functions.empty() && choices.chance(25)) {
    Operation *holder = choices.among(functions);
    auto calls = collect<CallOpInterface>(holder);
    if (!calls.empty() && choices.chance(70))
      holder = choices.among(calls);
    holder->setAttr("probe.peer", SymbolRefAttr::get(choices.among(functions)));
  }
  for (Callee &callee : findCallees(module))
    for (func::CallOp call : callee.calls) {
      call.setArgAttrsAttr(callee.function.getArgAttrsAttr());
      call.setResAttrsAttr(callee.function.getResAttrsAttr());
    }
}

} // namespace assay::decoration
