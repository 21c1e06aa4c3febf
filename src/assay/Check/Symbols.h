// Finding the way among a module's symbols.

#ifndef ASSAY_CHECK_SYMBOLS_H
#define ASSAY_CHECK_SYMBOLS_H

#include "assay/Check/Facts.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/SetVector.h"

namespace assay {

/// Visits the ops of `module` and of the public modules in it, but for those
/// modules themselves.
void forEachTopLevelOp(mlir::ModuleOp module,
                       llvm::function_ref<void(mlir::Operation *)> visit);

/// The functions with bodies that other modules can call.
llvm::SmallVector<mlir::FunctionOpInterface>
findEntryPoints(mlir::ModuleOp module, const Facts &facts);

/// `f`, or `inner::f` in a nested module.
std::string pathOf(mlir::Operation *symbol, mlir::ModuleOp root);

/// The op in `other` that stands where `symbol` does in its own top module.
mlir::Operation *findCounterpart(mlir::Operation *symbol, mlir::ModuleOp root,
                                 mlir::ModuleOp other,
                                 mlir::SymbolTableCollection &symbols);

/// What each function of a module can come to run or to touch.
class SymbolGraph {
public:
  using Reached = llvm::SmallSetVector<mlir::Operation *, 8>;

  SymbolGraph(mlir::ModuleOp module, mlir::SymbolTableCollection &symbols)
      : module(module), symbols(symbols) {}

  /// `entry`, the lists of constructors, and all that those name, directly or
  /// not, in the order in which they do.
  Reached reachedFrom(mlir::Operation *entry);
  /// Equal for two entry points if nothing that they reach differs.
  uint64_t fingerprintFrom(mlir::Operation *entry);

private:
  llvm::ArrayRef<mlir::Operation *> namedBy(mlir::Operation *user);

  mlir::ModuleOp module;
  mlir::SymbolTableCollection &symbols;
  std::optional<llvm::SmallVector<mlir::Operation *>> constructorLists;
  llvm::DenseMap<mlir::Operation *, std::vector<mlir::Operation *>> edges;
  llvm::DenseMap<mlir::Operation *, uint64_t> fingerprints;
};

} // namespace assay

#endif // ASSAY_CHECK_SYMBOLS_H
