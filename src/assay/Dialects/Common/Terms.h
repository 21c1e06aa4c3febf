// What the shared kernels compute, as terms for proofs. Each term has the name
// of its kernel, and a test holds the two together.

#ifndef ASSAY_DIALECTS_COMMON_TERMS_H
#define ASSAY_DIALECTS_COMMON_TERMS_H

#include "assay/Interpreter/Semantics.h"
#include "assay/Terms/TermTable.h"

namespace assay::dialects::terms {

/// These come after all dialects, some of whose own kernels they serve too.
void addIntegerTerms(TermTable &table, const Semantics &semantics);
void addFloatTerms(TermTable &table, const Semantics &semantics);

} // namespace assay::dialects::terms

#endif // ASSAY_DIALECTS_COMMON_TERMS_H
