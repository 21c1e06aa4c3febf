// The emitters of the func dialect, and the functions of a program.

#ifndef ASSAY_DIALECTS_FUNC_EMITTERS_H
#define ASSAY_DIALECTS_FUNC_EMITTERS_H

#include "assay/Generator/Scopes.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <deque>

namespace assay::gen {

void addCallEmitters(Grammar &grammar);

struct Function {
  mlir::func::FuncOp op;
  Ports parameters, results;
  /// About how many ops a call executes.
  unsigned cost = 0;
  bool finished = false;
  /// A call or a return already depends on the result types.
  bool resultsFixed = false;
};

/// Every function that has been started, in that order.
std::deque<Function> &functionsOf(Writer &w);
/// The innermost of those that are being written.
Function &currentFunction(Writer &w);

void writeMain(Writer &w);
/// A new function with any signature and any statements.
Function &writeCallee(Writer &w);
/// A copy of a function under a new name, perhaps with one result changed.
Function &writeTwin(Writer &w, Function &original);
/// Leaves the current function, whose results grow if they still can.
void writeReturn(Writer &w);
/// Whether a check can draw an argument of this type.
bool isEntryType(mlir::Type type);

Values callFunction(Writer &w, Function &callee, mlir::ValueRange arguments);
/// Passes a buffer to a new function, whose statements `write` adds.
void callOn(Writer &w, mlir::Value buffer,
            llvm::function_ref<void(mlir::Value)> write);
/// Calls an external function on a scalar.
void callExternal(Writer &w, mlir::Value argument);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_FUNC_EMITTERS_H
