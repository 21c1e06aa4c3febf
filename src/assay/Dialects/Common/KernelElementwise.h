// Kernel emitters for the ops that a signature describes.

#ifndef ASSAY_DIALECTS_COMMON_KERNELELEMENTWISE_H
#define ASSAY_DIALECTS_COMMON_KERNELELEMENTWISE_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

/// Ops whose operands are all of one type.
struct Elementwise {
  const char *names;
  unsigned arity, elements;
  /// Whether the result has elements of i1, and not those of the operands.
  bool isTest = false;
};

/// Ops that change the element type.
struct Conversion {
  enum Width { Any, Wider, Narrower, Same };

  const char *names;
  unsigned from, to;
  Width width = Any;
};

/// Adds the rows for operands of the holders and ranks of `shapes`.
void addElementwise(KernelRules &rules, llvm::StringRef dialect,
                    const Want &shapes, llvm::ArrayRef<Elementwise> rows);
void addConversions(KernelRules &rules, llvm::StringRef dialect,
                    const Want &shapes, llvm::ArrayRef<Conversion> rows);

/// `count` operands of one type and size.
Values pickAlike(KernelWriter &k, const Want &want, unsigned count);

/// `type`, with elements of `element`.
mlir::Type withElement(mlir::Type type, mlir::Type element);

/// Builds `draft` with a result like `model`, but for its elements.
mlir::Value giveAs(KernelWriter &k, OpDraft &draft, mlir::Value model,
                   mlir::Type element);

/// Writes a model: `first`, and then a few of `layers`, each on the last
/// result.
void writeChain(KernelWriter &k, mlir::Value first,
                llvm::ArrayRef<llvm::StringRef> layers);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_COMMON_KERNELELEMENTWISE_H
