#ifndef ASSAY_EXECUTE_WORKER_H
#define ASSAY_EXECUTE_WORKER_H

#include "assay/Execute/Child.h"
#include "assay/Execute/Job.h"

namespace assay {

/// The child's side of an executor: answers batches of jobs until the socket
/// closes.
void serve(int socket, Stage &stage, const Environment &environment,
           mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_EXECUTE_WORKER_H
