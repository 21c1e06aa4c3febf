// Who calls what.

#ifndef ASSAY_TRANSFORMS_COMMON_CALLINDEX_H
#define ASSAY_TRANSFORMS_COMMON_CALLINDEX_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/DenseMap.h"

#include <vector>

namespace assay {

/// In place of a function's id, for what stands outside all functions.
inline constexpr unsigned noFunction = ~0U;

/// A function, and everything under the root that names it.
struct FunctionUses {
  mlir::FunctionOpInterface function;
  /// The position in `CallIndex::functions()`, for tables on the side.
  unsigned id = 0;
  /// The nearest function around its body that is isolated from above, which is
  /// nearly always itself. No value is seen from two homes.
  unsigned home = noFunction;
  llvm::SmallVector<mlir::CallOpInterface, 1> calls;
  /// The home of each call.
  llvm::SmallVector<unsigned, 2> callers;
  /// The ops that name the function other than as their callee.
  llvm::SmallVector<mlir::Operation *, 0> references;
  /// False inside an unknown op, whose rules for names are unknown too.
  bool inSymbolTable = true;
  /// Whether code outside the root may call the function.
  bool exported = false;
};

/// The uses of all functions under a root, nested symbol tables included,
/// found in one walk. It is a snapshot, which only its own methods update.
class CallIndex {
public:
  /// `observe` is shown each op, parents first. On a module that outgrows the
  /// cache, that is much cheaper than a walk of its own.
  explicit CallIndex(mlir::Operation *root,
                     llvm::function_ref<void(mlir::Operation *)> observe = {});

  /// In the order in which they are written.
  llvm::MutableArrayRef<FunctionUses> functions() { return entries; }

  /// Null unless `function` is a function under the root.
  FunctionUses *lookup(mlir::Operation *function) const {
    return byFunction.lookup(function);
  }

  /// Null unless `op` is a direct call of a function under the root.
  FunctionUses *getCallee(mlir::Operation *op) const {
    return llvm::isa<mlir::CallOpInterface>(op) ? byCall.lookup(op) : nullptr;
  }

  /// Records that `call` has taken the place of `callee.calls[position]`.
  void replaceCall(FunctionUses &callee, unsigned position,
                   mlir::CallOpInterface call);

  /// Visits each group of mutually recursive functions after all it calls.
  void forEachComponent(
      llvm::function_ref<void(llvm::ArrayRef<FunctionUses *>)> visit);

  bool isTaken(mlir::Operation *table, mlir::StringAttr name) const {
    return symbols.contains({table, name});
  }

  /// Takes `name` for a new symbol in `table`, unless it is taken already.
  bool claimName(mlir::Operation *table, mlir::StringAttr name) {
    return symbols.try_emplace({table, name}).second;
  }

private:
  class Scanner;

  std::vector<FunctionUses> entries;
  llvm::DenseMap<mlir::Operation *, FunctionUses *> byFunction;
  llvm::DenseMap<mlir::Operation *, FunctionUses *> byCall;
  /// By table and name.
  llvm::DenseMap<std::pair<mlir::Operation *, mlir::StringAttr>,
                 mlir::Operation *>
      symbols;
};

/// The function that a pass option names, as `f` or `inner::f`. Reports an
/// error and gives null if there is none.
mlir::FunctionOpInterface findFunction(mlir::Operation *root,
                                       llvm::StringRef path);

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_CALLINDEX_H
