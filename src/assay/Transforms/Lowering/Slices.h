// Reads and writes the elements of a memref that the lanes of a vector stand
// for. A row is one access where its elements lie as LLVM lays out a vector,
// and otherwise a gather or scatter: LLVM packs lanes such as `i1` and `i24`,
// and an array does not.

#ifndef ASSAY_TRANSFORMS_LOWERING_SLICES_H
#define ASSAY_TRANSFORMS_LOWERING_SLICES_H

#include "assay/Transforms/Lowering/BodyLowering.h"

namespace assay::lowering {

struct Slice {
  struct Dim {
    /// The dimension of the memref.
    size_t number;
    /// Whether lanes past its end must be left out.
    bool mayOverhang = false;
  };

  mlir::Value memref;
  IndexValues origin;
  /// That of the vector, before it is lowered.
  mlir::VectorType type;
  /// One for each dimension of the vector.
  llvm::SmallVector<Dim, 2> dims;
  /// Empty if all lanes are on.
  Rows mask;
  /// What is promised of the address of the origin; zero for nothing.
  uint64_t alignment = 0;
  bool isNontemporal = false;
};

/// The address of the origin.
mlir::Value getStart(BodyLowering &body, const Slice &slice);
bool isContiguous(BodyLowering &body, const Slice &slice);

/// What each lane of `slice` has. A start may state less than is usual.
uint64_t getAlignmentOfLanes(BodyLowering &body, const Slice &slice);

/// The addresses that are `offsets` steps from the origin, in the memref's last
/// dimension.
mlir::Value getLaneAddresses(BodyLowering &body, const Slice &slice,
                             mlir::Value offsets);
/// The same, but an offset that leaves its row goes on in the next, past any
/// gap between the two.
mlir::Value getFlattenedAddresses(BodyLowering &body, const Slice &slice,
                                  mlir::Value offsets);

/// Lanes that are off or overhang come from `passThru`, which may be empty if
/// there can be none.
Rows readSlice(BodyLowering &body, const Slice &slice,
               llvm::ArrayRef<mlir::Value> passThru);
void writeSlice(BodyLowering &body, const Slice &slice,
                llvm::ArrayRef<mlir::Value> rows);

/// For a memref whose element at the origin is the whole vector.
mlir::Value readElement(BodyLowering &body, const Slice &slice);
void writeElement(BodyLowering &body, const Slice &slice, mlir::Value vector);

/// An `alignment` of zero is that of a lane.
mlir::Value gather(BodyLowering &body, mlir::Value addresses, mlir::Value mask,
                   mlir::Value passThru, uint64_t alignment = 0);
void scatter(BodyLowering &body, mlir::Value addresses, mlir::Value mask,
             mlir::Value row, uint64_t alignment = 0);

/// Writes `row` to consecutive elements of an array.
void writeToArray(BodyLowering &body, mlir::Value row, mlir::Value address);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_SLICES_H
