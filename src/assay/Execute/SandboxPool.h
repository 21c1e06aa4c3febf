#ifndef ASSAY_EXECUTE_SANDBOXPOOL_H
#define ASSAY_EXECUTE_SANDBOXPOOL_H

#include "assay/Execute/Request.h"

namespace assay {

/// Runs a stream of requests on several sandboxes, and gives the results in
/// order.
class SandboxPool {
public:
  /// A request is asked for only once all that came `window` or more before it
  /// are done, so it may depend on their results.
  SandboxPool(const Environment &environment, unsigned size,
              size_t window = 1 << 14);
  ~SandboxPool();

  /// `next` gives requests until it has none. `done` is told each request and
  /// its result, in the order of `next`, and returns whether to go on; so does
  /// `idle`, which is called now and then while requests take long.
  void run(llvm::function_ref<std::optional<Request>()> next,
           unsigned batchSize,
           llvm::function_ref<bool(Request &, Answer &)> done,
           llvm::function_ref<bool()> idle = {});
  /// For a `done` that takes long, to call often. It waits for nothing, and
  /// gives work to all sandboxes but one, whose processor `done` is using.
  void keepBusy();

private:
  class Stream;

  const Environment &environment;
  unsigned size;
  size_t widestWindow;
  /// Set while `run` runs.
  std::unique_ptr<Stream> stream;
};

} // namespace assay

#endif // ASSAY_EXECUTE_SANDBOXPOOL_H
