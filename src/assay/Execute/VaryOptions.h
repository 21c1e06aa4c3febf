#ifndef ASSAY_EXECUTE_VARYOPTIONS_H
#define ASSAY_EXECUTE_VARYOPTIONS_H

#include "assay/Check/Facts.h"
#include "assay/Generator/Choices.h"

namespace assay {

/// `pipeline` with values drawn for some of the options that it does not set:
/// booleans, enums, numbers and lists of numbers, of any registered pass. An
/// option stays unset if `facts` calls it fixed, or if its own description
/// warns of it. Zero choices set none.
///
/// The first call for a pass borrows standard output for a moment, so no other
/// thread may be writing there.
std::string varyOptions(llvm::StringRef pipeline, Choices &choices,
                        const Facts &facts);

} // namespace assay

#endif // ASSAY_EXECUTE_VARYOPTIONS_H
