// Keeps a module's own symbols apart from the C functions that its lowered
// form calls.

#ifndef ASSAY_TRANSFORMS_LOWERING_NAMES_H
#define ASSAY_TRANSFORMS_LOWERING_NAMES_H

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::lowering {

/// Whether `symbol` is a definition that nothing outside its module can name.
bool isRenamable(mlir::Operation *symbol);

/// Marks a definition `nobuiltin` if it has the name of a C function, so that
/// neither LLVM nor the lowering takes it for that.
void keepOwnMeaning(mlir::LLVM::LLVMFuncOp function);
bool hasOwnMeaning(mlir::LLVM::LLVMFuncOp function);

/// The symbols of one module that have the name of such a function.
class ReservedNames {
public:
  /// The names of libm count only `withMath`.
  ReservedNames(mlir::ModuleOp module, bool withMath);

  bool empty() const { return symbols.empty(); }

  /// Gives other names to those that can have them, before all else. Returns
  /// whether there were any.
  bool renamePrivate(mlir::RewriterBase &rewriter);

  /// Runs `patterns` while the rest have other names: upstream's patterns would
  /// call whatever has the name that they want.
  mlir::LogicalResult
  whileHidden(llvm::function_ref<mlir::LogicalResult()> patterns);

  /// C functions are declared without regard to the module's symbols. This
  /// merges the two once all is lowered, and reports a name with two meanings.
  mlir::LogicalResult mergeDeclarations(mlir::RewriterBase &rewriter);

private:
  mlir::ModuleOp module;
  llvm::SmallVector<mlir::Operation *> symbols;
  /// The names that `renamePrivate` has left.
  llvm::DenseSet<mlir::Attribute> taken;
  /// Names under which the program defines functions with a meaning of their
  /// own. An `llvm.func` or a C interface is taken to be meant as the C one.
  llvm::DenseSet<mlir::Attribute> ownFunctions;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_NAMES_H
