#include "assay/Targets/Targets.h"

namespace assay {

Target tuplesTarget() {
  using enum Feature;
  Target target{"tuples", {"assay-flatten-tuples"}};
  target.profile.set({Tuples}, 100).set({MhloTuples}, 30);
  return target;
}

} // namespace assay
