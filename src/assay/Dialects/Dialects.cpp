#include "assay/Dialects/Dialects.h"

void assay::dialects::addAll(Registry &registry) {
#define ASSAY_DIALECT(Name) add##Name(registry);
#include "assay/Dialects/Dialects.def"
}
