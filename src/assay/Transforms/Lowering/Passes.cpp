#include "assay/Transforms/Lowering/Passes.h"
