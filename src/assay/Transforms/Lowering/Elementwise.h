// Ops that work lane by lane, on scalars and on vectors of any rank. A kernel
// lowers such an op for one scalar or one row.

#ifndef ASSAY_TRANSFORMS_LOWERING_ELEMENTWISE_H
#define ASSAY_TRANSFORMS_LOWERING_ELEMENTWISE_H

#include "assay/Transforms/Lowering/BodyLowering.h"
#include "assay/Transforms/Lowering/Rules.h"
#include "mlir/Conversion/ArithCommon/AttrToLLVMConverter.h"

namespace assay::lowering {

/// What a kernel works on.
struct Row {
  BodyLowering &body;
  /// It puts the fast-math flags of `op` on all that it builds.
  Build &build;
  mlir::Operation *op;
  /// The lowered type of the first result.
  mlir::Type type;
  llvm::ArrayRef<mlir::Value> operands;
  /// For the kernel to set, if `op` has a second result.
  mlir::Value second;
};

/// Gives the first result.
using Kernel = mlir::Value (*)(Row &);

/// Whether LLVM computes with `type` as it is, or with the lanes of it.
bool isNative(mlir::Type type);
bool hasNativeTypes(mlir::Operation *op);

void lowerElementwise(BodyLowering &body, mlir::Operation *op, Kernel kernel,
                      mlir::LLVM::FastmathFlags flags);

/// One step of a reduction of any `kind` but `assign`, and what it starts from.
mlir::Value combine(Build &build, mlir::arith::AtomicRMWKind kind,
                    mlir::Value total, mlir::Value term);
mlir::Value getNeutral(Build &build, mlir::arith::AtomicRMWKind kind,
                       mlir::Type type);

template <typename Source>
mlir::LLVM::FastmathFlags getFastmath(Source op) {
  if constexpr (requires { op.getFastmathAttr(); })
    if (auto flags = op.getFastmathAttr();
        flags && flags.getValue() != mlir::arith::FastMathFlags::none)
      return mlir::arith::convertArithFastMathFlagsToLLVM(flags.getValue());
  return mlir::LLVM::FastmathFlags::none;
}

template <typename Source, Kernel Emit>
void lowerByKernel(BodyLowering &body, Source op) {
  lowerElementwise(body, op, Emit, getFastmath(op));
}

template <typename Source, Kernel Emit>
Rule &addKernel(Rules &rules, Rule::Condition condition = hasNativeTypes) {
  return rules.add<lowerByKernel<Source, Emit>>(condition);
}

/// The kernel of an op that LLVM has too. It carries over each flag.
template <typename Source, typename Target>
mlir::Value emitCounterpart(Row &row) {
  [[maybe_unused]] Source source(row.op);
  PropertiesOf<Target> properties{};
  if constexpr (requires { source.getOverflowFlags(); })
    properties.overflowFlags =
        mlir::arith::convertArithOverflowFlagsToLLVM(source.getOverflowFlags());
  if constexpr (requires { source.getIsExact(); })
    properties.isExact = source.getIsExactAttr();
  auto lowered = row.build.op<Target>(row.type, row.operands, properties);
  copyDiscardableAttributes(row.op, lowered);
  return lowered->getResult(0);
}

template <typename Source, typename Target>
void addCounterpart(Rules &rules, Rule::Condition condition = hasNativeTypes) {
  addKernel<Source, emitCounterpart<Source, Target>>(rules, condition);
}

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_ELEMENTWISE_H
