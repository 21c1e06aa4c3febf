#ifndef ASSAY_EXECUTE_WORKSPACE_H
#define ASSAY_EXECUTE_WORKSPACE_H

#include "assay/Execute/Child.h"
#include "assay/Execute/Environment.h"
#include "assay/Execute/Tool.h"

namespace assay {

/// What subjects have to work with in a worker, and keep from case to case.
class Workspace {
public:
  Workspace(Stage &stage, const Environment &environment,
            mlir::MLIRContext &context)
      : stage(stage), environment(environment), context(context) {}

  /// `text`, parsed once.
  llvm::Expected<Pipeline &> pipeline(const std::string &text);
  /// Starts the clock of a pass or, for no name, stops it.
  void enterPass(llvm::StringRef name) const;

  Stage &stage;
  const Environment &environment;
  mlir::MLIRContext &context;
  Tool tool;
  /// The time that a pass or a tool gets for the current case.
  double passSeconds = 0;

private:
  /// A pass that is reused sees the dialects that were loaded when it was set
  /// up, so the number of those is part of the key.
  std::map<std::pair<std::string, size_t>, Pipeline> pipelines;
};

} // namespace assay

#endif // ASSAY_EXECUTE_WORKSPACE_H
