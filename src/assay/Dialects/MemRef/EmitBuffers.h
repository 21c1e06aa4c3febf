// Making, finding and freeing buffers, for any emitter to use.

#ifndef ASSAY_DIALECTS_MEMREF_EMITBUFFERS_H
#define ASSAY_DIALECTS_MEMREF_EMITBUFFERS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

/// Whether `allocate` may be given a type that some value has.
bool canAllocate(Writer &w, mlir::MemRefType type);
/// Uninitialised heap memory, which the caller sees to.
mlir::Value allocate(Writer &w, mlir::MemRefType type, mlir::ValueRange sizes);
/// Frees a heap buffer, in programs that free any.
void release(Writer &w, mlir::Value buffer);
/// Writes every element.
void initialise(Writer &w, mlir::Value buffer);
/// An initialised heap buffer, ranked or not, which is not pooled.
mlir::Value freshBuffer(Writer &w, mlir::Type type);
/// An initialised and pooled buffer: on the heap or the stack, or an argument.
Pooled newBuffer(Writer &w, mlir::MemRefType type);
/// A pooled ranked buffer of a type that `accept` takes.
std::optional<Pooled>
findBuffer(Writer &w, bool forWriting,
           llvm::function_ref<bool(mlir::MemRefType)> accept);
/// A pooled ranked buffer, which is made if there is none.
Pooled anyBuffer(Writer &w, bool forWriting);
/// Pools `view` as another name for `source`, and mostly uses it at once.
void addView(Writer &w, Pooled source, mlir::Value view);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_MEMREF_EMITBUFFERS_H
