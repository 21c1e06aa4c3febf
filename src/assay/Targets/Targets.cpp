#include "assay/Targets/Targets.h"

#include "assay/Registry/Registry.h"

void assay::addTargets(Registry &registry) {
  for (auto make : {dpsTarget, signatureTarget, tuplesTarget, memRefUsesTarget,
                    loweringTarget}) {
    Target target = make();
    auto hasName = [&](const Target &old) { return old.name == target.name; };
    if (llvm::none_of(registry.targets(), hasName))
      registry.targets().push_back(std::move(target));
  }
}
