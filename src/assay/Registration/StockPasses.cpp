#include "assay/Registration/StockPasses.h"

using namespace mlir;

namespace assay {
namespace {
struct LoweringRow {
  const char *passes;
  /// The dialects and ops that need them. None stands for all.
  std::vector<StringRef> names = {};
  /// A result of such a type needs them too.
  bool (*isNeededFor)(Type) = nullptr;

  bool operator()(Operation *op) const {
    if (isNeededFor && llvm::any_of(op->getResultTypes(), isNeededFor))
      return true;
    if (names.empty())
      return !isNeededFor;
    return llvm::is_contained(names, op->getName().getDialectNamespace()) ||
           llvm::is_contained(names, op->getName().getStringRef());
  }
};
} // namespace

static bool isTensor(Type type) { return isa<TensorType>(type); }

static bool hasMapLayout(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  return buffer && !buffer.isStrided();
}

static void addStockLowering(Facts &facts) {
  const LoweringRow rows[] = {
      {"convert-elementwise-to-linalg,"
       "one-shot-bufferize{bufferize-function-boundaries "
       "allow-return-allocs-from-loops},"
       "bufferization-lower-deallocations,convert-bufferization-to-memref",
       {"tensor", "bufferization"},
       isTensor},
      {"normalize-memrefs", {}, hasMapLayout},
      {"convert-linalg-to-loops", {"linalg", "tensor"}, isTensor},
      {"expand-realloc", {"memref.realloc"}},
      {"convert-vector-to-scf", {"vector"}},
      {"scf-forall-to-for", {"scf.forall"}},
      {"expand-strided-metadata", {"memref", "tensor"}, isTensor},
      {"lower-affine,convert-scf-to-cf"},
      {"convert-math-to-funcs", {"math.ipowi"}},
      {"convert-vector-to-llvm", {"vector"}},
      {"convert-math-to-llvm,convert-math-to-libm", {"math"}},
      // Not arith-expand, which loses the sign of zero in `maximumf`.
      {"convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts"}};
  for (const LoweringRow &row : llvm::reverse(rows))
    facts.addLowering(row.passes, row);
}

void addStockPasses(Facts &facts) {
  for (StringRef pass :
       {"buffer-deallocation-pipeline", "ownership-based-buffer-deallocation"})
    facts.addTrait(pass, PassTrait::FreesBuffers);
  for (StringRef pass :
       {"canonicalize", "inline", "buffer-deallocation-pipeline"})
    facts.addTrait(pass, PassTrait::Reusable);
  for (StringRef op :
       {"transform.named_sequence", "transform.sequence",
        "transform.with_pdl_patterns", "pdl.pattern", "pdl_interp.func"})
    facts.addRole(op, OpRole::Script);
  addStockLowering(facts);
}

} // namespace assay
