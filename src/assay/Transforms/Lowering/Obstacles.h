// The types and ops that cannot be lowered, although their kind can.

#ifndef ASSAY_TRANSFORMS_LOWERING_OBSTACLES_H
#define ASSAY_TRANSFORMS_LOWERING_OBSTACLES_H

#include "assay/Transforms/Lowering/Convention.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::lowering {

/// Why something cannot be lowered; empty if it can. It never quotes a type,
/// since one built from aliases can take for ever to print.
using Obstacle = llvm::StringRef;

/// What keeps an op on scalable vectors from being lowered.
Obstacle checkScaling(mlir::Operation *op);

/// That, and whatever else keeps an op of `vector` from it.
Obstacle checkVectorOp(mlir::Operation *op,
                       const mlir::LLVMTypeConverter &converter);

/// Why neither a rule nor a pattern takes `op`.
Obstacle explainLackOfRule(mlir::Operation *op);

class ObstacleFinder {
public:
  /// Unless `isExtended`, the converter has only upstream's conversions.
  ObstacleFinder(const mlir::LLVMTypeConverter &converter, bool isExtended)
      : converter(converter), isExtended(isExtended) {}

  Obstacle checkTypes(mlir::TypeRange types);
  /// These three expect types without obstacles.
  Obstacle checkOperation(mlir::Operation *op);
  static Obstacle checkFunction(mlir::func::FuncOp function,
                                Convention convention);
  static Obstacle checkGlobal(mlir::memref::GlobalOp global);

  /// The highest rank of any memref so far.
  int64_t maxRank = 0;

private:
  Obstacle checkNewType(mlir::Type type);
  Obstacle checkMemRef(mlir::BaseMemRefType type);
  Obstacle checkCast(mlir::UnrealizedConversionCastOp op);
  Obstacle checkCall(mlir::CallOpInterface call);
  Obstacle checkByValue(mlir::Operation *op);

  const mlir::LLVMTypeConverter &converter;
  bool isExtended;
  llvm::DenseSet<mlir::Type> convertible;
};

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_OBSTACLES_H
