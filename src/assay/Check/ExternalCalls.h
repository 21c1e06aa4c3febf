#ifndef ASSAY_CHECK_EXTERNALCALLS_H
#define ASSAY_CHECK_EXTERNALCALLS_H

#include "assay/Check/Bridge.h"

namespace assay {

/// Answers call number `ordinal` of the function behind `bridge`, which has
/// been given the leaves `arguments`. The answer depends on the function's name
/// and `ordinal` alone, so it is the same in every calling convention.
bool giveAnswer(Machine &machine, const Bridge &bridge,
                llvm::ArrayRef<Datum> arguments, uint64_t ordinal,
                Data &results);

} // namespace assay

#endif // ASSAY_CHECK_EXTERNALCALLS_H
