// Indices, places, slices and reshapes for kernels.

#ifndef ASSAY_DIALECTS_COMMON_KERNELINDICES_H
#define ASSAY_DIALECTS_COMMON_KERNELINDICES_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

using Mixed = llvm::SmallVector<mlir::OpFoldResult, 4>;

/// An index that is `number` in the nominal run: a constant, a size, or
/// something that depends on an argument. Often it is one that exists.
mlir::Value indexOf(KernelWriter &k, int64_t number, bool mayHide = true);

/// An index that no pass can know. It is `nominalSize` in the nominal run and
/// small in every other, so it may bound a loop.
mlir::Value smallIndex(KernelWriter &k);

/// `numbers`, each as an attribute or a value. Ops of one kernel agree on
/// which.
Mixed mixedOf(KernelWriter &k, llvm::ArrayRef<int64_t> numbers);
/// The same, with values where `shape` is dynamic.
Mixed sizesOf(KernelWriter &k, llvm::ArrayRef<int64_t> shape,
              llvm::ArrayRef<int64_t> extents);
/// Only those values.
Values dynamicSizesOf(KernelWriter &k, llvm::ArrayRef<int64_t> shape,
                      llvm::ArrayRef<int64_t> extents);
/// The numbers of `list`, and dynamic sizes for its values.
Shape shapeOf(llvm::ArrayRef<mlir::OpFoldResult> list);
/// `extents`, of which some are dynamic if the kernel has such sizes.
Shape hideSome(KernelWriter &k, llvm::ArrayRef<int64_t> extents);

/// Whether this kernel's loops are as a front end writes them: with steps of 1,
/// and only loads and stores near their counters. Most loop passes ask for
/// that.
inline bool hasPlainLoops(KernelWriter &k) { return k.habit("corners", 5) < 2; }

/// The counters of the loops around the insertion point, outermost first.
llvm::SmallVector<Known> countersOf(KernelWriter &k);

/// Subscripts that stay below their bounds in the nominal run.
struct Subscripts {
  mlir::AffineMap map;
  Values operands;
};
Subscripts drawSubscripts(KernelWriter &k, llvm::ArrayRef<int64_t> bounds);
/// Computes them.
Values indicesOf(KernelWriter &k, const Subscripts &subscripts);

/// A number below each of `bounds`; often the same as for an earlier op.
Shape drawPlace(KernelWriter &k, llvm::ArrayRef<int64_t> bounds);
/// The same as values, which in a loop follow its counters.
Values drawIndices(KernelWriter &k, llvm::ArrayRef<int64_t> bounds);

/// A part of an array of the extents `whole`.
struct NominalSlice {
  Shape whole, offsets, sizes, strides;
};
/// Often the whole, or the slice of an earlier op.
NominalSlice drawSlice(KernelWriter &k, llvm::ArrayRef<int64_t> whole);
/// One that has these sizes, and perhaps more sizes of 1.
NominalSlice drawSliceOfSizes(KernelWriter &k, llvm::ArrayRef<int64_t> sizes);
/// The offsets of `slice`, which in a loop may follow its counters.
Mixed offsetsOf(KernelWriter &k, const NominalSlice &slice);
/// Leaves some sizes of 1 out of `shape`, and the same out of `extents`.
void dropUnitDims(KernelWriter &k, Shape &shape, Shape &extents);

/// Other extents of as many elements.
Shape drawReshape(KernelWriter &k, llvm::ArrayRef<int64_t> extents);

/// The extents of an expanded array, and how many of them make each collapsed
/// one. Where there is no group, they are all 1.
struct Grouping {
  Shape expanded, counts;

  llvm::SmallVector<llvm::SmallVector<int64_t, 2>> groups() const;
  /// `shape`, which is an expanded one, with each group multiplied.
  Shape collapse(llvm::ArrayRef<int64_t> shape) const;
  /// An expanded shape with a dynamic size in each group that `shape` has one.
  Shape expand(KernelWriter &k, llvm::ArrayRef<int64_t> shape) const;
};
/// Each of these often undoes the other.
Grouping drawCollapse(KernelWriter &k, llvm::ArrayRef<int64_t> expanded);
Grouping drawExpansion(KernelWriter &k, llvm::ArrayRef<int64_t> collapsed);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_COMMON_KERNELINDICES_H
