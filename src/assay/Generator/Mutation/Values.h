// Where an edit finds values, and how it keeps them observable.

#ifndef ASSAY_GENERATOR_MUTATION_VALUES_H
#define ASSAY_GENERATOR_MUTATION_VALUES_H

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace assay::mutation {

/// The values that certainly dominate `op`, nearest first: those before it in
/// the blocks around it, and the arguments of those blocks and their regions.
/// With a `type`, only those that have it.
llvm::SmallVector<mlir::Value> visibleAt(mlir::Operation *op,
                                         mlir::Type type = nullptr);

/// Whether it is a number, or a tensor or vector of numbers.
bool isData(mlir::Type type);

/// The only `return` of `function`, or null.
mlir::func::ReturnOp onlyExitOf(mlir::func::FuncOp function);

/// The function that is or holds `op`, if it has one exit and nothing names it,
/// so that its signature is free to change. Otherwise null.
mlir::func::FuncOp openFunctionOf(mlir::Operation *op);

/// A new argument of the open function around `op`. Null if there is none, or
/// if no caller could pass such a value.
mlir::Value addArgument(mlir::Operation *op, mlir::Type type);

/// Makes an open function return `value` too, if that is data that its exit can
/// see. Says whether it does.
bool addResult(mlir::Value value);

/// Gives `function` the type that its arguments and its exit have.
void updateSignature(mlir::func::FuncOp function);

/// Puts a copy of `op` with `types` for results in its place, and moves its
/// regions there. The caller redirects the uses and erases `op`.
mlir::Operation *withResults(mlir::Operation *op, mlir::TypeRange types);

/// Whether `op` passes its own verifier, whatever is in and around it.
bool isValidAlone(mlir::Operation *op);

/// A new op `name` before `at`, if such a one is valid; otherwise null. It
/// takes those of `attributes` that it has a place for.
mlir::Operation *tryOp(mlir::RegisteredOperationName name, mlir::Operation *at,
                       mlir::ValueRange operands, mlir::TypeRange results,
                       llvm::ArrayRef<mlir::NamedAttribute> attributes = {},
                       llvm::MutableArrayRef<mlir::Region> regions = {});

/// The ops of `dialect`, which may be null, whatever else is loaded.
llvm::SmallVector<mlir::RegisteredOperationName> opsOf(mlir::Dialect *dialect);

/// Replaces `op` by an op `name` with all the same parts, if that is valid.
bool trySwap(mlir::Operation *op, mlir::RegisteredOperationName name);

} // namespace assay::mutation

#endif // ASSAY_GENERATOR_MUTATION_VALUES_H
