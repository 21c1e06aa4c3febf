// Memrefs: allocating them, finding their elements, and their LLVM descriptors.

#ifndef ASSAY_INTERPRETER_BUFFERS_H
#define ASSAY_INTERPRETER_BUFFERS_H

#include "assay/Interpreter/Machine.h"

namespace assay {

/// A view of `type` with `sizes` that has no memory yet. `symbols` fill the
/// layout's dynamic offset and strides, or the symbols of its map.
std::optional<View> layOut(Machine &machine, mlir::MemRefType type,
                           llvm::ArrayRef<int64_t> sizes,
                           llvm::ArrayRef<int64_t> symbols);

/// Like `layOut`, with uninitialised memory that spans the whole footprint.
/// It is as aligned as `alignment` and its elements need, and no more.
std::optional<View> allocateBuffer(Machine &machine, mlir::MemRefType type,
                                   llvm::ArrayRef<int64_t> sizes,
                                   llvm::ArrayRef<int64_t> symbols,
                                   uint64_t alignment, Allocation::Kind kind,
                                   mlir::Operation *origin);

/// Allocates any buffer of `sizes` that `type`, ranked or not, can describe.
/// Dynamic strides and offsets are chosen to be dense. It is page aligned.
std::optional<View> allocateAnyBuffer(Machine &machine,
                                      mlir::BaseMemRefType type,
                                      llvm::ArrayRef<int64_t> sizes,
                                      Allocation::Kind kind,
                                      mlir::Operation *origin);

/// The same, aligned to `alignment` or as its elements need, and to no more.
std::optional<View> allocateAnyBuffer(Machine &machine,
                                      mlir::BaseMemRefType type,
                                      llvm::ArrayRef<int64_t> sizes,
                                      uint64_t alignment, Allocation::Kind kind,
                                      mlir::Operation *origin);

/// The address of an element. Undefined if `indices` are outside the view.
bool locate(Machine &machine, const View &view, llvm::ArrayRef<int64_t> indices,
            const Format &element, uint64_t &address);

/// The contents of a view as a tensor, and the reverse.
std::optional<Datum> readBuffer(Machine &machine, const View &view,
                                const Format &element);
bool writeBuffer(Machine &machine, const View &view, const Format &element,
                 const Datum &tensor);

/// Copies the elements of one view, of `size` bytes each, to another.
bool copyBuffer(Machine &machine, const View &to, const View &from,
                uint64_t size);

/// Whether `view` is what `type` says about rank, sizes, offset and strides.
bool conforms(const View &view, mlir::BaseMemRefType type);

/// The scalars of the LLVM descriptor of a memref of `type`, with integers of
/// `indexWidth` bits: two pointers, the offset, the sizes and the strides, or
/// for an unranked one the rank and a pointer to those in `storage` memory.
std::optional<Data> toDescriptor(Machine &machine, const View &view,
                                 mlir::BaseMemRefType type, unsigned indexWidth,
                                 Allocation::Kind storage);

/// The reverse of `toDescriptor`: poison if a field that matters is.
std::optional<Datum> fromDescriptor(Machine &machine,
                                    llvm::ArrayRef<Datum> fields, bool isRanked,
                                    unsigned indexWidth);

} // namespace assay

#endif // ASSAY_INTERPRETER_BUFFERS_H
