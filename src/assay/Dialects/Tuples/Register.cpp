#include "assay/Dialects/Dialects.h"

void assay::dialects::addTuples(Registry &registry) {}
