// Which buffer arguments a caller may pass the same memory for.

#ifndef ASSAY_CHECK_ALIASING_H
#define ASSAY_CHECK_ALIASING_H

#include "assay/Check/ModulePair.h"

namespace assay {

/// Whether a caller of `entry` may pass buffers that alias: it has several, and
/// the original has nothing that takes them to be distinct.
bool mayAlias(ModulePair &pair, const Entry &entry);

/// For each input, the earlier one whose memory it shares; empty if none can.
/// The first `turn` has as many alias as can, and later ones one pair each.
std::vector<std::optional<size_t>>
chooseAliases(const Entry &entry, llvm::ArrayRef<Datum> inputs, unsigned turn);

} // namespace assay

#endif // ASSAY_CHECK_ALIASING_H
