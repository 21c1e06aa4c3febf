#include "assay/Transforms/MemRefUses/Passes.h"
