// Decides, without touching the IR, whether a module can be lowered and by
// whom.

#ifndef ASSAY_TRANSFORMS_LOWERING_SURVEY_H
#define ASSAY_TRANSFORMS_LOWERING_SURVEY_H

#include "assay/Transforms/Lowering/Convention.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Obstacles.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::lowering {

/// What the calls of a function must repeat. The arrays are as
/// `getPassingAttrs` gives them.
struct PassingAttrs {
  mlir::LLVM::CConvAttr convention;
  mlir::ArrayAttr arguments, results;
};

class Extension;

/// The steps of the lowering, in order.
enum class Step { Extension, Upstream, Walk };

struct Survey {
  /// The first op that cannot be lowered, and why. All else is then incomplete.
  mlir::Operation *blocker = nullptr;
  Obstacle obstacle;

  /// The module's children that are or contain ops for either kind of pattern.
  llvm::SmallVector<mlir::Operation *> needExtension, needUpstream;
  /// The ops that stay, but for those of the LLVM dialect, and the blocks whose
  /// arguments do so because of them.
  llvm::DenseSet<mlir::Operation *> kept;
  llvm::DenseSet<mlir::Block *> keptBlocks;
  uint64_t numOps = 0, upstreamOps = 0;
  /// Whether there are ops that may become calls of libm.
  bool usesMath = false;
  /// Whether a memref of vectors may show one of numbers, and so be aligned
  /// only as those are.
  bool castsToVectors = false;
  /// The highest rank of any memref.
  int64_t maxRank = 0;

  /// The names of the `func.func` ops with `func.varargs`, and `llvm.bareptr`.
  llvm::DenseSet<mlir::StringAttr> variadicFunctions, bareFunctions;
  /// By name, for the functions that state any.
  llvm::DenseMap<mlir::StringAttr, PassingAttrs> passingAttrs;
  /// How all others take memrefs, and whether any takes them bare.
  Convention usualConvention = Convention::Call;
  bool hasBarePointers = false;

  Convention getConvention(mlir::StringAttr function) const {
    return bareFunctions.contains(function) ? Convention::Bare
                                            : usualConvention;
  }
};

bool isLLVM(mlir::Operation *op);

/// Whether the direct walk can lower `op`, or keeps it as it is.
bool isDirect(mlir::Operation *op);

/// Whether `op` goes to upstream's patterns.
bool isForUpstream(mlir::Operation *op, const LoweringOptions &options);

/// Whether a partial lowering has to keep `op` from those patterns too.
bool hasToStay(mlir::Operation *op, const mlir::LLVMTypeConverter &converter,
               const LoweringOptions &options);

/// Surveys `module`, without the modules nested in it, for the steps from
/// `next` on. `extension` may be null.
Survey survey(mlir::ModuleOp module, const mlir::LLVMTypeConverter &converter,
              const LoweringOptions &options, const Extension *extension,
              Step next);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_SURVEY_H
