#ifndef ASSAY_DIALECTS_DIALECTS_H
#define ASSAY_DIALECTS_DIALECTS_H

#include "assay/Registry/Registry.h"
#include "assay/Terms/TermTable.h"

namespace assay::dialects {

/// Adds the semantics, emitters, types and facts of every built-in dialect.
void addAll(Registry &registry);

#define ASSAY_DIALECT(Name) void add##Name(Registry &registry);
#include "assay/Dialects/Dialects.def"

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_DIALECTS_H
