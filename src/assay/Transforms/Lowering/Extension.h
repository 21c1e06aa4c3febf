// What other dialects and the user bring to the lowering: type conversions,
// patterns, and the ops that may stay.

#ifndef ASSAY_TRANSFORMS_LOWERING_EXTENSION_H
#define ASSAY_TRANSFORMS_LOWERING_EXTENSION_H

#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"

namespace assay::lowering {

/// Whether the ops of `dialect`, which may be null, translate to LLVM IR as
/// they are.
bool isTranslatable(mlir::Dialect *dialect);

class Extension {
public:
  /// Adds the type conversions to `converter`, which must outlive this.
  Extension(mlir::LLVMTypeConverter &converter, const LoweringOptions &options);

  /// Whether there are patterns to try on `op`.
  bool claims(mlir::Operation *op) const;
  /// Whether `op` may be in the output.
  bool accepts(mlir::Operation *op) const;

  /// Applies the patterns to `roots` and all in them, once. An op that none
  /// matches stays, unless the target forbids it.
  mlir::LogicalResult apply(mlir::RewriterBase &rewriter,
                            llvm::ArrayRef<mlir::Operation *> roots);

private:
  void addInterfaces(mlir::MLIRContext *context);
  void claimRootOf(const mlir::Pattern &pattern);

  mlir::LLVMTypeConverter &converter;
  mlir::ConversionTarget target;
  mlir::RewritePatternSet patterns;
  /// Those with a `ConvertToLLVMPatternInterface`.
  llvm::DenseSet<mlir::Dialect *> dialects;
  /// What the user's patterns match.
  llvm::DenseSet<mlir::OperationName> names;
  llvm::SmallVector<mlir::TypeID> interfaces, traits;
  bool claimsAll = false;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_EXTENSION_H
