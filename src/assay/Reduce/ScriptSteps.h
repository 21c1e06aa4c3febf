#ifndef ASSAY_REDUCE_SCRIPTSTEPS_H
#define ASSAY_REDUCE_SCRIPTSTEPS_H

#include "assay/Support/Source.h"

namespace assay {

/// A module's script, as a row of steps between which no handle passes.
class ScriptSteps {
public:
  /// Has no steps if `text` has no script.
  ScriptSteps(const std::string &text, mlir::MLIRContext &context,
              const Limits &limits);

  size_t size() const { return ends.size(); }

  /// The module `text`, with the steps from `first` to before `end` in place of
  /// those of its own script; or `text` itself, if it has none.
  std::string textWith(const std::string &text, size_t first, size_t end) const;

private:
  mlir::OwningOpRef<mlir::ModuleOp> parse(const std::string &text) const;

  mlir::MLIRContext &context;
  const Limits &limits;
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::vector<mlir::Operation *> ops;
  /// Where in `ops` each step ends.
  std::vector<size_t> ends;
};

} // namespace assay

#endif // ASSAY_REDUCE_SCRIPTSTEPS_H
