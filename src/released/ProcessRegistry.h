#ifndef ASSAY_RELEASED_PROCESSREGISTRY_H
#define ASSAY_RELEASED_PROCESSREGISTRY_H

#include "assay/Registry/Registry.h"

namespace assay {

/// The registry of the functions that take none. It starts with the built-in
/// dialects, and with no target.
Registry &processRegistry();

} // namespace assay

#endif // ASSAY_RELEASED_PROCESSREGISTRY_H
