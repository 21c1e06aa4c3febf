// Calls for the kernels of other dialects.

#ifndef ASSAY_DIALECTS_FUNC_KERNELCALLS_H
#define ASSAY_DIALECTS_FUNC_KERNELCALLS_H

#include "assay/Generator/KernelWriter.h"

namespace assay::gen {

/// Turns an `scf.execute_region` that was just written into a private function
/// and a call of it.
void outline(KernelWriter &k, mlir::Operation *region);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_FUNC_KERNELCALLS_H
