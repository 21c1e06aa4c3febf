#include "assay/Targets/Targets.h"

namespace assay {

Target signatureTarget() {
  using enum Feature;
  Target target{"signature", {"assay-dedup-args"}};
  target.profile.set({Calls, RepeatedValues, DeadArguments}, 100);
  return target;
}

} // namespace assay
