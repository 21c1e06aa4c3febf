// Telling whether a pass has changed anything.

#include "assay/Check/Check.h"

using namespace mlir;

namespace assay {

/// All of an op but its operands and regions.
static llvm::hash_code hashOf(Operation *op) {
  return llvm::hash_combine(op->getName(), op->getRawDictionaryAttrs(),
                            op->hashProperties(), op->getResultTypes());
}

uint64_t fingerprint(Operation *root, bool ignoresConstants) {
  // Values and blocks are numbered as they are first seen.
  llvm::SmallDenseMap<const void *, size_t, 512> numbers;
  auto number = [&](const void *key) {
    return numbers.try_emplace(key, numbers.size()).first->second;
  };
  auto isIgnored = [&](Operation *op) {
    return ignoresConstants && op && op->hasTrait<OpTrait::ConstantLike>();
  };
  // The hash so far, and then all about one op.
  SmallVector<size_t, 32> words = {0};
  root->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (isIgnored(op))
      return;
    words.append({hashOf(op), number(op->getBlock())});
    for (Value operand : op->getOperands())
      words.push_back(isIgnored(operand.getDefiningOp())
                          ? size_t(hashOf(operand.getDefiningOp()))
                          : number(operand.getAsOpaquePointer()));
    for (Value result : op->getResults())
      words.push_back(number(result.getAsOpaquePointer()));
    for (Block *successor : op->getSuccessors())
      words.push_back(number(successor));
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        words.append({number(&block), region.getRegionNumber()});
        for (Value argument : block.getArguments())
          words.append({hash_value(argument.getType()),
                        number(argument.getAsOpaquePointer())});
      }
    words.assign(1, llvm::hash_combine_range(words));
  });
  return words[0];
}

} // namespace assay
