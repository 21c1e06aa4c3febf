#ifndef ASSAY_EXECUTE_SCRATCHCONTEXT_H
#define ASSAY_EXECUTE_SCRATCHCONTEXT_H

#include "assay/Execute/Environment.h"

namespace assay {

/// A context for many short jobs. To make one takes as long as a dozen cases,
/// but it never frees a type, so it is replaced now and then.
class ScratchContext {
public:
  explicit ScratchContext(const Environment &environment)
      : environment(environment) {}

  /// Hold it for as long as anything that was made in it: a later call may move
  /// on to another context.
  std::shared_ptr<mlir::MLIRContext> lease() {
    constexpr uint64_t usesPerContext = 500;
    if (uses++ % usesPerContext == 0)
      context = environment.makeContext();
    return context;
  }

private:
  const Environment &environment;
  std::shared_ptr<mlir::MLIRContext> context;
  uint64_t uses = 0;
};

} // namespace assay

#endif // ASSAY_EXECUTE_SCRATCHCONTEXT_H
