#include "assay/Targets/Targets.h"

void assay::registerTargets() {
  for (auto make : {dpsTarget, signatureTarget, tuplesTarget, memRefUsesTarget,
                    loweringTarget})
    if (Target target = make(); !findTarget(target.name))
      targets().push_back(std::move(target));
}
