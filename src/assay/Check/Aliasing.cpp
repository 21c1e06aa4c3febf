#include "assay/Check/Aliasing.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;

namespace assay {

/// The leaves that are buffers, and that no attribute keeps apart. Tensors
/// never alias: that is the rule that bufferization relies on.
static SmallVector<size_t> findSharable(const Entry &entry) {
  FunctionOpInterface function = entry.function;
  SmallVector<size_t> sharable;
  size_t next = 0;
  for (auto [argument, type] : llvm::enumerate(function.getArgumentTypes())) {
    size_t leaf = std::exchange(next, next + leavesOf(type).size());
    if (!isa<BaseMemRefType>(type))
      continue;
    bool isDistinct = function.getArgAttr(
                          argument, LLVM::LLVMDialect::getNoAliasAttrName()) ||
                      function.getArgAttr(argument, "bufferize.result");
    const Passage &passage = entry.to->arguments[leaf];
    if (!isDistinct && passage.buffer && passage.form != Passage::Dropped)
      sharable.push_back(leaf);
  }
  return sharable;
}

bool mayAlias(ModulePair &pair, const Entry &entry) {
  const Facts &facts = pair.oracle.facts;
  // Iterations in an open order must not conflict, which aliases would make
  // them.
  auto assumesNoAliasing = [&](Operation *op) {
    bool isOnTensors =
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<TensorType>);
    return facts.hasRole(op, OpRole::AssumesNoAliasing) ||
           (isUnordered(op, facts) && !isOnTensors);
  };
  return findSharable(entry).size() > 1 && pair.options.remaps.empty() &&
         !pair.reaches(entry.function, assumesNoAliasing);
}

static bool isDense(const Passage &passage) {
  auto ranked = dyn_cast<MemRefType>(passage.buffer);
  return !passage.isNormalized && (!ranked || ranked.getLayout().isIdentity());
}

/// Whether the memory of the buffer `host` can hold `guest` too.
static bool canHold(const Passage &host, const Datum &hostInput,
                    const Passage &guest, const Datum &guestInput) {
  const Aggregate &outer = hostInput.aggregate(),
                  &inner = guestInput.aggregate();
  if (host.buffer == guest.buffer && host.original == guest.original &&
      outer.shape == inner.shape)
    return true;
  return isDense(host) && isDense(guest) &&
         inner.elements.size() <= outer.elements.size() &&
         host.buffer.getElementType() == guest.buffer.getElementType() &&
         host.buffer.getMemorySpace() == guest.buffer.getMemorySpace();
}

std::vector<std::optional<size_t>>
chooseAliases(const Entry &entry, ArrayRef<Datum> inputs, unsigned turn) {
  auto fits = [&](size_t host, size_t guest) {
    return llvm::all_of(
        std::array{entry.from, entry.to}, [&](const Bridge *bridge) {
          return canHold(bridge->arguments[host], inputs[host],
                         bridge->arguments[guest], inputs[guest]);
        });
  };
  // Enough pairs for any number of turns, without a square of the arguments.
  constexpr size_t mostHosts = 8;
  SmallVector<size_t> sharable = findSharable(entry);
  SmallVector<std::pair<size_t, size_t>> pairs;
  for (size_t host : ArrayRef(sharable).take_front(mostHosts))
    for (size_t guest : sharable)
      if (host < guest && fits(host, guest))
        pairs.emplace_back(host, guest);
  if (pairs.empty())
    return {};
  std::vector<std::optional<size_t>> aliases(inputs.size());
  for (auto [host, guest] :
       turn == 0 ? ArrayRef(pairs) : ArrayRef(pairs[(turn - 1) % pairs.size()]))
    aliases[guest] = aliases[guest].value_or(host);
  return aliases;
}

} // namespace assay
