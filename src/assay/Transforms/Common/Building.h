#ifndef ASSAY_TRANSFORMS_COMMON_BUILDING_H
#define ASSAY_TRANSFORMS_COMMON_BUILDING_H

#include "mlir/IR/Builders.h"

namespace assay {

/// Builds an op without regions, for those that a transform makes most often.
/// `OpType::create` would look up its name, and copy its properties to the heap
/// or intern them.
template <typename OpType>
OpType buildDirectly(mlir::OpBuilder &builder, mlir::Location loc,
                     mlir::TypeRange results, mlir::ValueRange operands,
                     typename OpType::Properties properties = {}) {
  mlir::MLIRContext *context = builder.getContext();
  std::optional<mlir::RegisteredOperationName> name =
      mlir::RegisteredOperationName::lookup(mlir::TypeID::get<OpType>(),
                                            context);
  if (!name)
    llvm::reportFatalUsageError("the dialect of " + OpType::getOperationName() +
                                " is not loaded");
  return llvm::cast<OpType>(builder.insert(mlir::Operation::create(
      loc, *name, results, operands, mlir::DictionaryAttr::get(context),
      &properties, {}, /*numRegions=*/0)));
}

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_BUILDING_H
