#include "assay/Transforms/Signature/Passes.h"
