// The steps of changing a signature together with its calls, its returns and
// their attributes. Each leaves the IR inconsistent until the others follow.

#ifndef ASSAY_TRANSFORMS_COMMON_REWRITING_H
#define ASSAY_TRANSFORMS_COMMON_REWRITING_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

#include <optional>

namespace assay {

/// For each new position, the old one that it comes from, or `noOrigin`.
using Origins = llvm::SmallVector<int64_t, 8>;
inline constexpr int64_t noOrigin = -1;

/// The ops that return from `function`, each with one operand for each result.
/// Nothing if the body can also be left in a way that is not understood.
std::optional<llvm::SmallVector<mlir::Operation *, 1>>
findReturns(mlir::FunctionOpInterface function);

/// Sets the type of `function`, and neither its body nor its attributes.
void setSignature(mlir::RewriterBase &rewriter,
                  mlir::FunctionOpInterface function, mlir::TypeRange arguments,
                  mlir::TypeRange results);

/// One entry of an `arg_attrs` or `res_attrs` array; null if it is empty. The
/// array may be null, and on a call nothing verifies its length.
mlir::DictionaryAttr getAttrsAt(mlir::ArrayAttr attrs, int64_t position);

/// Such an array for new positions; null if no attribute is left in it.
mlir::ArrayAttr gatherAttrs(mlir::ArrayAttr attrs,
                            llvm::ArrayRef<int64_t> origins);

/// Sets both arrays of a function or a call. Null removes one.
void setPositionAttrs(mlir::RewriterBase &rewriter, mlir::Operation *op,
                      mlir::ArrayAttr arguments, mlir::ArrayAttr results);

/// Replaces `length` operands from `start`, and keeps segment sizes right. They
/// must lie in one segment; if there are none, the last segment grows.
void replaceOperands(mlir::RewriterBase &rewriter, mlir::Operation *op,
                     unsigned start, unsigned length, mlir::ValueRange values);

/// Inserts a twin of `op` with other result types, moves the regions into it
/// and leaves the insertion point after it. The caller replaces `op`.
mlir::Operation *rebuildWithResults(mlir::RewriterBase &rewriter,
                                    mlir::Operation *op, mlir::TypeRange types);

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_REWRITING_H
