#include "assay/Terms/TermTable.h"

#include "assay/Terms/TermGraph.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

Term TermLane::resultOf(Kernel function) const {
  auto number = [](auto *pointer) {
    return reinterpret_cast<uintptr_t>(pointer);
  };
  TermGraph &graph = poison.graph();
  TermNode node{TermOp::Function, lane.resultType.width};
  node.detail = graph.functionNamed({number(function), lane.resultIndex,
                                     lane.mode, number(lane.type(0).semantics),
                                     number(lane.resultType.semantics)});
  for (auto [id, operand] : llvm::zip(node.operands, operands))
    id = operand.id();
  return graph.make(node);
}

void TermTable::addRole(TermRole role, StringRef dialect, StringRef names) {
  for (StringRef name : llvm::split(names, ' '))
    roles[(dialect + "." + name).str()] = role;
}

TermKernel TermTable::find(Kernel kernel) const {
  auto found = kernels.find(kernel);
  return found == kernels.end() ? nullptr : found->second;
}

std::optional<TermRole> TermTable::roleOf(Operation *op) const {
  if (auto found = roles.find(op->getName().getStringRef());
      found != roles.end())
    return found->second;
  if (llvm::any_of(movers, [&](auto matches) { return matches(op); }))
    return TermRole::Moves;
  return std::nullopt;
}

} // namespace assay
