// What a compiler's input has and a generated program lacks: ABI attributes,
// debug scopes, data layouts and ops that no transform knows. The targets add
// these to a finished program. Only `mutateFreely` changes what it computed.

#ifndef ASSAY_TARGETS_DECORATION_H
#define ASSAY_TARGETS_DECORATION_H

#include "assay/Registry/Target.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace assay {
class Registry;
} // namespace assay

namespace assay::decoration {

struct Decoration {
  void (*apply)(mlir::ModuleOp, Choices &);
  /// The chance that a decorated program gets this one.
  unsigned percent;
};

/// Has `target` decorate half of its programs, each with some of `decorations`
/// in their order, which must be that of the declarations below.
void decorateWith(Target &target, std::vector<Decoration> decorations);

/// A few edits of any kind, which may leave `module` undefined.
void mutateFreely(mlir::ModuleOp module, Choices &choices);
/// Public functions that are kernels: around any op that can be lowered, around
/// ops that give tensors, or around accesses to buffers with layouts.
void addLowerableKernels(mlir::ModuleOp module, Choices &choices);
void addTensorKernels(mlir::ModuleOp module, Choices &choices);
void addAccessKernels(mlir::ModuleOp module, Choices &choices);
/// A public function with a loop that rewrites parts of a buffer and reads it.
/// At times the buffer has a layout or a remap, which may be a bad one.
void addScratchLoop(mlir::ModuleOp module, Choices &choices);
/// A further result of an entry point: a tensor whose size is computed from the
/// arguments, at times by a division.
void addComputedResult(mlir::ModuleOp module, Choices &choices);
/// A private function and a caller, with arguments such as `sret` pointers and
/// `si8`, which no program computes with.
void addForeignSignature(mlir::ModuleOp module, Choices &choices);
/// A function of a type that the lowering has to decline.
void addUnlowerable(mlir::ModuleOp module, Choices &choices);
/// Gives a function the name that Dps wants for the core of another.
void takeCoreName(mlir::ModuleOp module, Choices &choices);
/// Gives a function the name of one that lowered code calls.
void takeRuntimeName(mlir::ModuleOp module, Choices &choices);
/// Sends a call through a function that makes it as a `musttail` call.
void addTailRelay(mlir::ModuleOp module, Choices &choices);
/// Conventions, linkage, C interfaces, target features and the like.
void addProperties(mlir::ModuleOp module, Choices &choices);
/// `signext`, `zeroext` and `inreg` on integer arguments and results.
void addPassingAttributes(mlir::ModuleOp module, Choices &choices);
/// Attributes that name a result, or that describe a tuple leaf by leaf.
void addPositionalAttributes(mlir::ModuleOp module, Choices &choices);
/// Chunks of the files in `oddities/`, at times mutated.
void addOddFunctions(mlir::ModuleOp module, Choices &choices);
void addOddResults(mlir::ModuleOp module, Choices &choices);
void addOddPositions(mlir::ModuleOp module, Choices &choices);
void addOddTuples(mlir::ModuleOp module, Choices &choices);
void addOddBuffers(mlir::ModuleOp module, Choices &choices);
void addOddLoops(mlir::ModuleOp module, Choices &choices);
void addOddLowerables(mlir::ModuleOp module, Choices &choices);
void addOddUnlowerable(mlir::ModuleOp module, Choices &choices);
/// Attributes of an unknown dialect on ops, one of which may name a function,
/// and their callees' attributes on calls.
void addTags(mlir::ModuleOp module, Choices &choices);
/// Accesses that count on the alignment of their allocation.
void addAlignedAccesses(mlir::ModuleOp module, Choices &choices);
/// Moves ops into `assay.region`, and values through `assay.identity`.
void addOpaqueOps(mlir::ModuleOp module, Choices &choices);
/// A `DISubprogram` for each function, as the scope of all that is in it.
void addDebugScopes(mlir::ModuleOp module, Choices &choices);
/// A data layout in LLVM's notation or in DLTI's, at times one that pads.
void addDataLayout(mlir::ModuleOp module, Choices &choices);

/// The built-in dialects, for drawing and mutating.
const Registry &builtIns();

/// Each adds ops at one end of `module`: those of `ops`, or of `text`.
void addOps(mlir::ModuleOp module, mlir::Block &ops, Choices &choices);
void addText(mlir::ModuleOp module, llvm::StringRef text, Choices &choices);

/// The ops of one kind under `root`, parents last.
template <typename OpType>
llvm::SmallVector<OpType> collect(mlir::Operation *root) {
  llvm::SmallVector<OpType> ops;
  root->walk([&](OpType op) { ops.push_back(op); });
  return ops;
}

/// A function, and what names it.
struct Callee {
  mlir::func::FuncOp function;
  llvm::SmallVector<mlir::func::CallOp> calls;
  bool isAddressTaken = false;
};

/// One for each `func.func`, in the order in which they are written.
llvm::SmallVector<Callee> findCallees(mlir::ModuleOp module);

} // namespace assay::decoration

#endif // ASSAY_TARGETS_DECORATION_H
