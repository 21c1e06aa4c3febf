#ifndef ASSAY_CHECK_VECTORSCALES_H
#define ASSAY_CHECK_VECTORSCALES_H

#include "assay/Check/ModulePair.h"

#include <list>

namespace assay {

/// A pair of modules at each `vscale` above 1 that is tried. There are none if
/// neither module depends on it.
class VectorScales {
public:
  explicit VectorScales(ModulePair &pair);

  /// The verdict on `function` at all scales, given that at a scale of 1.
  Outcome check(mlir::FunctionOpInterface function, Outcome unscaled);

private:
  struct Scaled {
    Scaled(ModulePair &unscaled, int64_t scale);

    int64_t scale;
    mlir::OwningOpRef<mlir::ModuleOp> before, after;
    ModulePair pair;
  };

  mlir::ModuleOp original;
  std::list<Scaled> scaled;
};

} // namespace assay

#endif // ASSAY_CHECK_VECTORSCALES_H
