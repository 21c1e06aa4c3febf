#include "assay/Targets/Targets.h"

namespace assay {

Target loweringTarget() {
  using enum Feature;
  Target target{"lowering", {"assay-lower-to-llvm"}};
  target.profile.set({MemRefs}, 100).set({Tensors, Linalg, Dma, MapLayouts}, 0);
  return target;
}

} // namespace assay
