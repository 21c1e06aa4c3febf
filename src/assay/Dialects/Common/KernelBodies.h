// What the loops, branches and calls of kernels have in them.

#ifndef ASSAY_DIALECTS_COMMON_KERNELBODIES_H
#define ASSAY_DIALECTS_COMMON_KERNELBODIES_H

#include "assay/Generator/KernelWriter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"

namespace assay::gen {

/// The bounds of a loop, which has few trips.
struct Trips {
  int64_t lower, upper, step;

  /// What its counter takes. One that is far from zero makes no subscript.
  Span span() const;
};
/// Small ones, perhaps negative, empty or reversed; often those of the last
/// loop.
Trips drawTrips(KernelWriter &k);
/// Ones at the ends and around the middle of an integer of `width` bits.
Trips drawEdgeTrips(KernelWriter &k, unsigned width, bool isUnsigned);

/// Most often sees to it that there are a few buffers for statements to share,
/// and views of them.
void drawArrays(KernelWriter &k, unsigned percent = 60);

/// A few values for a loop to carry or a branch to give.
Values drawCarried(KernelWriter &k);

/// Writes some statements, and gives a value like each of `carried`.
Values drawBody(KernelWriter &k, mlir::ValueRange carried);

/// Writes an access of the buffers at hand, or what may stand between two.
void drawStatement(KernelWriter &k);

/// A scalar from the buffers, counters and unused values at hand.
mlir::Value drawTerm(KernelWriter &k, mlir::Type type);

/// An i1: often an earlier one, or its negation.
mlir::Value drawCondition(KernelWriter &k);

/// Stores a term at a place that `counters` alone have.
void storeApart(KernelWriter &k, mlir::ValueRange counters, mlir::Value array);
/// A buffer for that, with room for each of `spans`.
mlir::Value arrayApart(KernelWriter &k, llvm::ArrayRef<Span> spans);

/// Writes two or three of `loop` over the same buffers, and perhaps a statement
/// between them.
void writeSiblings(KernelWriter &k, llvm::ArrayRef<llvm::StringRef> loops);

/// A kind of update that suits `element`.
mlir::arith::AtomicRMWKind drawAtomicKind(KernelWriter &k, mlir::Type element);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_COMMON_KERNELBODIES_H
