// The emitters of the memref dialect.

#ifndef ASSAY_DIALECTS_MEMREF_EMITTERS_H
#define ASSAY_DIALECTS_MEMREF_EMITTERS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

void addBufferTypes(Grammar &grammar);
void addMemRefEmitters(Grammar &grammar);
void addAccessEmitters(Grammar &grammar);
void addViewEmitters(Grammar &grammar);

/// Whether the two agree in all that `memref.copy` asks of their types.
bool canCopy(mlir::MemRefType from, mlir::MemRefType to);
/// Pools a global buffer, old or new.
void emitGlobal(Writer &w);
/// Offers the contents of the mutable globals that no caller can see.
void observePrivateGlobals(Writer &w);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_MEMREF_EMITTERS_H
