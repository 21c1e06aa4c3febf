#include "Expect.h"
#include "assay/Transforms/Passes.h"

using namespace assay;
using namespace mlir;

namespace released {

static void runTransformsProgram() {
  registerTransformPasses();
  for (const char *pass :
       {"assay-dps-wrap{memrefs=true free-copied=false}",
        "assay-lower-to-llvm{index-bitwidth=32 use-aligned-alloc=true}",
        "assay-lower-to-llvm{emit-c-interface=true}",
        "assay-remap-memref{best-effort=true}",
        "assay-normalize-memrefs{public=false}", "assay-double-buffer",
        "assay-remap-signature{function=f args=1,0 results=0}",
        "assay-dedup-args{function=f unused=true public=true}",
        "assay-flatten-tuples{signatures=false record=true}",
        "assay-flatten-tuples{tuple-op=a.t get-op=a.g index-attr=i}",
        "assay-retuple{tuple-op=a.t get-op=a.g index-attr=i}"}) {
    PassManager manager(&context());
    expect(succeeded(parsePassPipeline(pass, manager)), pass, __FILE__,
           __LINE__);
  }
}

static const Main mainOfTransforms(runTransformsProgram);

} // namespace released
