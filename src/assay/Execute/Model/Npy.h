// NumPy's file of one array.

#ifndef ASSAY_EXECUTE_MODEL_NPY_H
#define ASSAY_EXECUTE_MODEL_NPY_H

#include "assay/Execute/Model/Array.h"
#include "llvm/Support/Error.h"

namespace assay {

/// Reads versions 1 to 3, in either byte order and either order of dimensions.
/// The elements must be those of `type`, or raw bytes of their size, which is
/// how NumPy saves `bf16`. Any shape is taken.
llvm::Expected<Array> parseNpy(llvm::StringRef bytes, mlir::Type type);

/// The file for `array`, which stands for a leaf of `type`.
std::string printNpy(const Array &array, mlir::Type type);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_NPY_H
