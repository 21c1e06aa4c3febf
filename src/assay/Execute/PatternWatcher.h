#ifndef ASSAY_EXECUTE_PATTERNWATCHER_H
#define ASSAY_EXECUTE_PATTERNWATCHER_H

#include "assay/Execute/Feedback.h"
#include "mlir/IR/Action.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

/// A pattern that is only a function has no name, and goes by its op.
bool isUnnamed(llvm::StringRef pattern);

/// While it lives, sees every try of a rewrite pattern in a context that has no
/// threads, and skips those that a filter bars. Needs no instrumentation.
class PatternWatcher {
public:
  PatternWatcher(mlir::MLIRContext &context, PatternFilter filter);
  PatternWatcher(const PatternWatcher &) = delete;
  ~PatternWatcher();

  /// Sets `patterns`, `firstCutOff` and `actedOn`.
  void report(Feedback &feedback) const;

private:
  void tryPattern(llvm::function_ref<void()> apply,
                  const mlir::tracing::Action &action);

  mlir::MLIRContext &context;
  PatternFilter filter;
  uint64_t tries = 0;
  llvm::StringMap<PatternUse> uses;
  std::string firstCutOff;
  llvm::DenseSet<mlir::OperationName> roots;
};

} // namespace assay

#endif // ASSAY_EXECUTE_PATTERNWATCHER_H
