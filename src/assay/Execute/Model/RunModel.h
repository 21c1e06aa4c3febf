#ifndef ASSAY_EXECUTE_MODEL_RUNMODEL_H
#define ASSAY_EXECUTE_MODEL_RUNMODEL_H

#include "assay/Execute/Environment.h"
#include "assay/Execute/Run.h"

namespace assay {

/// Like `runFunction`, on the inputs and with the weights that the model
/// options of `environment` ask for. The outputs are the results, and then the
/// buffers among the arguments. The first go to the .npy `files`, and the rest
/// are given as text.
llvm::Expected<std::vector<std::string>>
runModel(mlir::ModuleOp module, const RunOptions &options,
         llvm::ArrayRef<std::string> files, const Environment &environment,
         llvm::raw_ostream &output);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_RUNMODEL_H
