// Who calls what.

#ifndef ASSAY_TRANSFORMS_COMMON_CALLINDEX_H
#define ASSAY_TRANSFORMS_COMMON_CALLINDEX_H

#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <vector>

namespace assay {

/// A function, and everything under the root that names it.
struct FunctionUses {
  mlir::FunctionOpInterface function;
  /// The position in `CallIndex::functions()`, for tables on the side.
  unsigned id = 0;
  llvm::SmallVector<mlir::CallOpInterface, 1> calls;
  /// The ops that name the function other than as their callee.
  llvm::SmallVector<mlir::Operation *, 0> references;
  /// False inside an unknown op, whose rules for names are unknown too.
  bool inSymbolTable = true;
  /// Whether code outside the root may call the function.
  bool exported = false;
};

/// The uses of all functions under a root, nested symbol tables included,
/// found in one walk. It is a snapshot: only `replaceCall` updates it.
class CallIndex {
public:
  explicit CallIndex(mlir::Operation *root);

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

  mlir::SymbolTableCollection &getSymbolTables() { return tables; }

private:
  /// A name, the op that holds it, and the table around that op.
  struct Mention {
    mlir::Operation *user;
    mlir::SymbolRefAttr name;
    mlir::Operation *scope;
    bool isCallee;
  };

  void scan(mlir::Operation *op, mlir::Operation *scope);
  void scanAttributes(mlir::Operation *op, mlir::Operation *scope);
  void resolve(const Mention &mention);

  mlir::Operation *root;
  mlir::SymbolTableCollection tables;
  std::vector<FunctionUses> entries;
  llvm::DenseMap<mlir::Operation *, FunctionUses *> byFunction;
  llvm::DenseMap<mlir::Operation *, FunctionUses *> byCall;
  std::vector<Mention> mentions;
  llvm::DenseSet<mlir::Attribute> nameless;
};

/// The function that a pass option names, as `f` or `inner::f`. Reports an
/// error and gives null if there is none.
mlir::FunctionOpInterface findFunction(mlir::Operation *root,
                                       llvm::StringRef path);

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_CALLINDEX_H
