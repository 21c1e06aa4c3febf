#include "assay/Execute/Rationing.h"

#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

/// The most elements that the type of a value in `module` fixes.
static uint64_t mostElements(ModuleOp module) {
  uint64_t most = 0;
  auto see = [&](TypeRange types) {
    for (Type type : types) {
      auto shaped = dyn_cast<ShapedType>(type);
      if (!shaped || !shaped.hasRank())
        continue;
      uint64_t count = 1;
      for (int64_t size : shaped.getShape())
        if (ShapedType::isStatic(size))
          count = llvm::SaturatingMultiply<uint64_t>(count, size);
      most = std::max(most, count);
    }
  };
  module.walk([&](Block *block) {
    see(block->getArgumentTypes());
    for (Operation &op : *block)
      see(op.getResultTypes());
  });
  return most;
}

bool sitsOut(const Job &job, ModuleOp module) {
  if (!job.usesChoices || job.source.text.empty())
    return false;
  constexpr uint64_t rarest = 32;
  uint64_t oneIn =
      std::clamp<uint64_t>(mostElements(module) / cheapRun, 1, rarest);
  return llvm::xxh3_64bits(std::to_string(job.seed + job.index)) % oneIn != 0;
}

} // namespace assay
