#ifndef ASSAY_EXECUTE_OBSERVER_H
#define ASSAY_EXECUTE_OBSERVER_H

#include "assay/Execute/PatternWatcher.h"

namespace assay {

/// Gathers the feedback of one case. It is made just before the subject runs.
class Observer {
public:
  Observer(mlir::MLIRContext &context, PatternFilter filter = {});

  /// Call this as soon as the subject has run: checks run passes too.
  void stopWatching();
  /// What the subject did, if it turned `before` into `after`. That is null if
  /// the subject made nothing.
  Feedback finish(mlir::ModuleOp before, mlir::ModuleOp after, bool isValid);

private:
  void compareSides(mlir::ModuleOp before, mlir::ModuleOp after);

  std::optional<PatternWatcher> watcher;
  Feedback feedback;
};

/// The event of a pattern that has fired.
uint64_t eventOf(const PatternUse &pattern);

} // namespace assay

#endif // ASSAY_EXECUTE_OBSERVER_H
