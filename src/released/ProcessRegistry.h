#ifndef ASSAY_RELEASED_PROCESSREGISTRY_H
#define ASSAY_RELEASED_PROCESSREGISTRY_H

// Environment.h declares `processRegistry`, which is the default of one of its
// fields.
#include "assay/Execute/Environment.h"
#include "assay/Registry/Registry.h"

#endif // ASSAY_RELEASED_PROCESSREGISTRY_H
