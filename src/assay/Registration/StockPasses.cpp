#include "assay/Registration/StockPasses.h"

#include "assay/Check/PassWords.h"
#include "mlir/InitAllDialects.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace assay {
namespace {
struct LoweringRow {
  const char *passes;
  /// The dialects and ops that need them. None stands for all.
  std::vector<StringRef> names = {};
  /// A result or an argument of such a type needs them too.
  bool (*isNeededFor)(Type) = nullptr;

  bool operator()(Operation *op) const {
    if (isNeededFor && llvm::any_of(op->getResultTypes(), isNeededFor))
      return true;
    if (auto function = dyn_cast<FunctionOpInterface>(op))
      if (isNeededFor && llvm::any_of(function.getArgumentTypes(), isNeededFor))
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
      {"func.func(lower-vector-multi-reduction)", {"vector.multi_reduction"}},
      {"func.func(lower-vector-mask)", {"vector.mask"}},
      {"convert-vector-to-scf", {"vector"}},
      {"scf-forall-to-for", {"scf.forall"}},
      {"expand-strided-metadata", {"memref", "tensor"}, isTensor},
      {"lower-affine,convert-scf-to-cf"},
      {"convert-complex-to-standard", {"complex"}},
      {"convert-math-to-funcs", {"math.ipowi"}},
      {"convert-vector-to-llvm", {"vector"}},
      {"convert-math-to-llvm,convert-math-to-libm",
       {"math", "complex", "tosa", "linalg"}},
      // Not arith-expand, which loses the sign of zero in `maximumf`.
      {"convert-arith-to-llvm,convert-to-llvm,reconcile-unrealized-casts"}};
  for (const LoweringRow &row : llvm::reverse(rows))
    facts.addLowering(row.passes, row);
}

/// Options whose descriptions do not warn of what they do.
static void addFixedOptions(Facts &facts) {
  constexpr std::pair<const char *, const char *> rows[] = {
      // These change what a program computes, or promise something of it.
      {"", "index-bitwidth"},
      {"", "aggressive-rewrite"},
      {"", "convert-function-boundaries"},
      {"", "enable-simd-index32"},
      {"affine-parallelize", "parallel-reductions"},
      {"affine-super-vectorize", "vectorize-reductions"},
      {"convert-vector-to-llvm", "use-vector-alignment"},
      {"expand-realloc", "emit-deallocs"},
      {"one-shot-bufferize", "check-parallel-regions"},
      // These need another target, or another library to run with.
      {"", "enable-amx"},
      {"", "enable-arm-bf16"},
      {"", "enable-arm-i8mm"},
      {"", "enable-arm-neon"},
      {"", "enable-arm-sve"},
      {"", "enable-x86vector"},
      {"", "enable-gpu-libgen"},
      {"", "sparse-emit-strategy"},
      {"", "use-generic-functions"},
      // These take only particular lists, or only switch checks off.
      {"linalg-block-pack-matmul", "mnk-order"},
      {"linalg-block-pack-matmul", "mnk-padded-multiples"},
      {"transform-interpreter", "disable-expensive-checks"}};
  for (auto [pass, option] : rows)
    facts.addFixedOption(pass, option);
}

std::set<std::string> incidentalFoldersOf(StringRef subject) {
  for (StringRef pass : {"canonicalize", "sccp", "inline", "test-single-fold"})
    if (llvm::is_contained(passesNamedIn(subject), pass))
      return {};
  DialectRegistry stock;
  registerAllDialects(stock);
  std::set<std::string> names;
  for (StringRef name : stock.getDialectNames())
    names.insert(name.str());
  return names;
}

void addStockPasses(Facts &facts) {
  addFixedOptions(facts);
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
