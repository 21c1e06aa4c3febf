// Which elements of a buffer an access reaches, as ranges of row-major
// positions.

#ifndef ASSAY_TRANSFORMS_MEMREFUSES_POSITIONS_H
#define ASSAY_TRANSFORMS_MEMREFUSES_POSITIONS_H

#include "assay/Transforms/MemRefUses/Access.h"
#include "llvm/ADT/AddressRanges.h"

namespace assay::memrefs {

using Positions = llvm::SmallVector<llvm::AddressRange, 1>;

/// Row-major positions that include every element, whatever the sizes.
inline const llvm::AddressRange everything(0, UINT64_MAX);

/// A loop over indices, with a constant start and step.
struct Loop {
  mlir::Value index;
  int64_t start;
  mlir::OpFoldResult end;
  int64_t step;

  /// 0 if unknown.
  int64_t getTripCount() const;
};

/// The loops that `op` is. None unless all have a constant start and step.
llvm::SmallVector<Loop, 1> getLoops(mlir::Operation *op);

/// Positions that enclose a read; none if they are unknown.
Positions getRead(const Access &access, mlir::MemRefType type);

/// The positions that a write certainly reaches in one run of `nest`.
Positions getWritten(const Access &access, mlir::Value buffer,
                     llvm::ArrayRef<Loop> nest);

} // namespace assay::memrefs

#endif // ASSAY_TRANSFORMS_MEMREFUSES_POSITIONS_H
