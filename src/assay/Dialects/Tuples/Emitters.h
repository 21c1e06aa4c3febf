// The emitters of the tuple ops of stablehlo and mhlo.

#ifndef ASSAY_DIALECTS_TUPLES_EMITTERS_H
#define ASSAY_DIALECTS_TUPLES_EMITTERS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

void addTupleEmitters(Grammar &grammar);

/// A tuple type, old or new, that nests up to three deep.
mlir::Type drawTupleType(Writer &w, bool allowDynamic, bool allowTensors);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_TUPLES_EMITTERS_H
