// Kernels: small open functions of one to four related ops. Operands are
// arguments or constants, results are returned, and nothing is guarded.

#ifndef ASSAY_GENERATOR_KERNEL_H
#define ASSAY_GENERATOR_KERNEL_H

#include "assay/Generator/Generator.h"

namespace assay {

/// The names around which a kernel can be drawn under `profile`: those of ops,
/// and ones such as `tosa.model` or `scf.nest` for shapes of several ops.
std::vector<std::string> kernelOpsOf(const Grammar &grammar,
                                     const Profile &profile);

/// Builds a valid module with a kernel around `op`, or around any op if that is
/// empty. The kernel may be undefined on some inputs, or on all. Where the
/// profile or the choices leave no way to write `op`, the module has another
/// kernel or none. A name that the grammar lacks is a `Generated::error`.
Generated generateKernel(const Grammar &grammar, mlir::MLIRContext &context,
                         Choices &choices, const Profile &profile,
                         llvm::StringRef op = {});

/// False if `module` has an op or a dialect that `profile` disables.
bool allows(const Grammar &grammar, const Profile &profile,
            mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_GENERATOR_KERNEL_H
