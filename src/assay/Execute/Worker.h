#ifndef ASSAY_EXECUTE_WORKER_H
#define ASSAY_EXECUTE_WORKER_H

#include "assay/Execute/Child.h"
#include "assay/Execute/Request.h"

namespace assay {

/// Requests, as a sandbox sends them to its worker.
struct Batch {
  std::vector<Request> requests;
  /// Whether the first has killed a worker in a peer, so needs a fork for that.
  bool isolatesFirst = false;
};

template <typename Wire>
void transferFields(Wire &wire, Batch &batch) {
  auto &[requests, isolatesFirst] = batch;
  wire(requests, isolatesFirst);
}

/// The child's side of a sandbox: answers batches until the socket closes.
void serve(int socket, Stage &stage, const Environment &environment,
           mlir::MLIRContext &context);

} // namespace assay

#endif // ASSAY_EXECUTE_WORKER_H
