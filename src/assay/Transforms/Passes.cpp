#include "assay/Transforms/Passes.h"

#include "assay/Transforms/Dps/Passes.h"
#include "assay/Transforms/Lowering/Passes.h"
#include "assay/Transforms/MemRefUses/Passes.h"
#include "assay/Transforms/Signature/Passes.h"
#include "assay/Transforms/Tuples/Passes.h"

void assay::registerTransformPasses() {
  registerDpsPasses();
  registerLoweringPasses();
  registerMemRefUsesPasses();
  registerSignaturePasses();
  registerTuplesPasses();
}
