// The invariants that all transforms share, and the tools to write others.

#ifndef ASSAY_TARGETS_INVARIANTS_H
#define ASSAY_TARGETS_INVARIANTS_H

#include "assay/Check/Check.h"
#include "mlir/IR/OwningOpRef.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

#include <map>
#include <optional>
#include <string>

namespace assay {

/// A pass that fails has said why, and has left the module as it was.
Invariant refusalKeepsIR();

/// The pass succeeds on its own output, and leaves that as it is.
Invariant secondRunChangesNothing();

/// If everything had a location, everything has one afterwards, and a function
/// that keeps its name keeps its location.
Invariant locationsSurvive();

/// How an invariant is broken, or nothing if it holds.
using Problem = std::optional<std::string>;

/// `invariant`, for the successful runs of the pass `pass` alone.
Invariant onlyFor(llvm::StringRef pass, Invariant invariant);

/// The one pass of a pipeline that a target has claimed.
PassText passOf(const Transformation &done);

/// The value of a boolean option, in any spelling that MLIR takes.
bool isSet(const PassText &pass, llvm::StringRef option, bool byDefault);

/// What `pipeline` makes of a copy of `module`. Null if it fails or leaves
/// invalid IR; `errors` then says why.
mlir::OwningOpRef<mlir::ModuleOp> runOnCopy(mlir::ModuleOp module,
                                            llvm::StringRef pipeline,
                                            std::string *errors = nullptr);

/// A copy of `module` in which no two ops or block arguments share a location.
mlir::OwningOpRef<mlir::ModuleOp> withDistinctLocations(mlir::ModuleOp module);

/// The functions by their paths, `f` or `inner::f`, in the order in which they
/// are written. Those that no path can name are left out.
using Functions = llvm::MapVector<std::string, mlir::FunctionOpInterface,
                                  std::map<std::string, unsigned>>;
Functions functionsOf(mlir::ModuleOp module);

/// The `func.func`s that no transform has an excuse to decline, each with all
/// its calls: those that have a body, leave it only by `func.return`, are
/// named only by `func.call`, and that no attribute pins.
llvm::DenseMap<mlir::Operation *, llvm::SmallVector<mlir::Operation *>>
findPlainFunctions(mlir::ModuleOp module);

/// The first call that names a function and passes `test`; or null.
mlir::Operation *findDirectCall(
    mlir::ModuleOp module,
    llvm::function_ref<bool(mlir::CallOpInterface, mlir::FunctionOpInterface)>
        test);

/// The terminators that leave `function`.
llvm::SmallVector<mlir::Operation *>
exitsOf(mlir::FunctionOpInterface function);

/// One entry of an `arg_attrs` or `res_attrs` array, which may be null.
llvm::ArrayRef<mlir::NamedAttribute> attrsAt(mlir::ArrayAttr attrs,
                                             size_t position);

/// Whether `now` has all of `old` but what a dialect may reject in a new place,
/// and what names a result by its position.
bool inherits(llvm::ArrayRef<mlir::NamedAttribute> now,
              llvm::ArrayRef<mlir::NamedAttribute> old);

} // namespace assay

#endif // ASSAY_TARGETS_INVARIANTS_H
