#include "assay/Transforms/Dps/Passes.h"
