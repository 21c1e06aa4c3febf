// What the ops that read or write elements share.

#ifndef ASSAY_DIALECTS_COMMON_ELEMENTACCESS_H
#define ASSAY_DIALECTS_COMMON_ELEMENTACCESS_H

#include "assay/Interpreter/Buffers.h"
#include "assay/Interpreter/Frame.h"

namespace assay::dialects {

inline bool loadOrStore(Machine &machine, uint64_t address,
                        const Format &format, Datum &value, bool isStore) {
  return isStore ? machine.store(address, format, value)
                 : machine.load(address, format, value);
}

/// A load or a store of one element. `findIndices(frame, indices)` says which.
template <bool IsStore, typename Op, typename FindIndices>
Step decodeElementAccess(Op op, Decoder &code, FindIndices findIndices,
                         uint64_t alignment = 0) {
  mlir::Value data = IsStore ? op->getOperand(0) : op->getResult(0);
  return [findIndices = std::move(findIndices), memref = code[op.getMemRef()],
          value = code[data], alignment,
          format = &code.format(data.getType())](Frame &frame) {
    const View *view = frame.view(memref);
    Shape indices;
    uint64_t address = 0;
    return view && findIndices(frame, indices) &&
           locate(frame.machine, *view, indices, *format, address) &&
           (!alignment ||
            frame.machine.checkPromisedAlignment(address, alignment)) &&
           loadOrStore(frame.machine, address, *format, frame[value], IsStore);
  };
}

/// Ends the run as undefined, and returns false.
inline bool outOfBounds(Machine &machine, llvm::ArrayRef<int64_t> indices,
                        llvm::ArrayRef<int64_t> sizes) {
  return machine.undefined(Hazard::OutOfBounds,
                           "out of bounds: index " + formatIndices(indices) +
                               " in sizes " + formatIndices(sizes));
}

/// One transfer of a DMA op: `count` elements that are consecutive in memory,
/// or on the `strided` side come in runs of `perStride` every `stride`.
struct DmaTransfer {
  mlir::Value source, target, tag;
  Shape sourceIndices, targetIndices, tagIndices;
  mlir::Value count, stride, perStride;
};
bool runTransfer(const DmaTransfer &transfer, Frame &frame);

/// The address of an element of `memref`.
bool locateElement(Frame &frame, mlir::Value memref,
                   llvm::ArrayRef<int64_t> indices, uint64_t &address);

/// Checks that `indices` name an element of `memref`.
bool touch(Frame &frame, mlir::Value memref, llvm::ArrayRef<int64_t> indices);

/// Loads or stores `vector`, whose dimensions are the last ones of the memref.
/// Lanes that `mask` (if any) turns off are left alone.
bool accessVector(Frame &frame, mlir::Value memref,
                  llvm::ArrayRef<int64_t> indices, Datum &vector, bool isStore,
                  const Aggregate *mask = nullptr, uint64_t alignment = 0);

// For ops that take a tensor or a memref alike. A poison one is undefined.
std::optional<Datum> readShaped(Frame &frame, mlir::Value shaped);
const Shape *shapeOf(Frame &frame, mlir::Value shaped);
/// Gives `tensor` as the result of `op`, or writes it if `destination` is a
/// memref.
bool giveInDestination(mlir::Operation *op, Frame &frame,
                       mlir::Value destination, Datum tensor);

/// Ends the run as undefined, and returns false.
bool shapesDisagree(Machine &machine, llvm::ArrayRef<int64_t> expected,
                    llvm::ArrayRef<int64_t> actual);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_ELEMENTACCESS_H
