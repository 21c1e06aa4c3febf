#include "assay/Targets/Targets.h"

namespace assay {

Target dpsTarget() {
  using enum Feature;
  Target target{"dps", {"assay-dps-wrap"}};
  target.profile.set({Calls, Tensors, TensorResults}, 100);
  return target;
}

} // namespace assay
