#include "assay/Transforms/Tuples/Passes.h"
