#include "assay/Targets/Targets.h"

namespace assay {

Target memRefUsesTarget() {
  using enum Feature;
  Target target{
      "memref-uses",
      {"assay-normalize-memrefs", "assay-remap-memref", "assay-double-buffer"}};
  target.profile.set({MemRefs, MapLayouts, RemapAttributes, ScratchBuffers},
                     100);
  return target;
}

} // namespace assay
