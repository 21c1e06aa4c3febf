// Carrying attributes over to the LLVM dialect, where many are properties.

#ifndef ASSAY_TRANSFORMS_LOWERING_ATTRIBUTES_H
#define ASSAY_TRANSFORMS_LOWERING_ATTRIBUTES_H

#include "assay/Transforms/Lowering/Convention.h"
#include "assay/Transforms/Lowering/Emitter.h"

namespace assay::lowering {

inline constexpr llvm::StringLiteral variadicName = "func.varargs";

/// Copies the discardable attributes. One with the name of a property of `to`
/// sets that, unless the lowering has given it a value.
void copyDiscardableAttributes(mlir::Operation *from, mlir::Operation *to);

/// Copies those that the rule for `from` did not place to what does its work:
/// the last of `emitted` with an effect, or else the last.
void copyRemainingAttributes(
    mlir::Operation *from, llvm::iterator_range<mlir::Block::iterator> emitted);

/// Says that `function` neither reads nor writes memory.
void markWithoutEffects(mlir::LLVM::LLVMFuncOp function);

/// Turns the attributes that stand for properties of `llvm.func` into those.
void adoptFunctionAttributes(mlir::LLVM::LLVMFuncOp function);

/// Takes from `lowered`, a function or a call, what held only while each memref
/// of `type` was one value.
void dropStalePromises(mlir::FunctionType type, Convention convention,
                       mlir::Operation *lowered);

/// Gives `to`, a function or a call, the attributes that the arguments and
/// results of `type` had before it was lowered.
void lowerPositionAttributes(LLVMEmitter &emitter, mlir::FunctionType type,
                             Convention convention, mlir::ArrayAttr arguments,
                             mlir::ArrayAttr results, mlir::Operation *to);

/// For a function or a global. LLVM lets no local symbol have a visibility.
template <typename Symbol>
void setLinkage(Symbol symbol, mlir::LLVM::Linkage linkage) {
  symbol.setLinkage(linkage);
  if (linkage == mlir::LLVM::Linkage::Private ||
      linkage == mlir::LLVM::Linkage::Internal)
    symbol.setVisibility_(mlir::LLVM::Visibility::Default);
}

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_ATTRIBUTES_H
