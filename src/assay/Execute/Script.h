// Transform scripts that are embedded in a module.

#ifndef ASSAY_EXECUTE_SCRIPT_H
#define ASSAY_EXECUTE_SCRIPT_H

#include "assay/Execute/Environment.h"

namespace assay {

/// The pass that runs a module's own script.
inline constexpr llvm::StringLiteral scriptPass = "transform-interpreter";

/// Whether `subject` names that pass.
bool runsScript(const Subject &subject);

/// Loads that pass's dialect, which takes as long as many cases.
void loadScriptDialect(mlir::MLIRContext &context);

/// The sequence in `module` at which that pass starts, or null.
mlir::Operation *findScriptEntry(mlir::ModuleOp module);

/// A module that holds only a script, whose entry has the ops in `steps`. They
/// know the payload as `StepWriter::root`.
std::string scriptOf(llvm::StringRef steps);

/// Copies the script of `source`, which has an entry, into `module`.
void embedScript(mlir::ModuleOp module, mlir::ModuleOp source,
                 const Facts &facts);

/// Takes the scripts out of a module for as long as it lives, so that a pass
/// meets only the payload.
class ScriptsSetAside {
public:
  ScriptsSetAside(mlir::ModuleOp module, const Facts &facts);
  ScriptsSetAside(const ScriptsSetAside &) = delete;
  ~ScriptsSetAside();

private:
  mlir::ModuleOp module;
  /// Each with the place that it had.
  std::vector<std::pair<size_t, mlir::Operation *>> scripts;
};

enum class ScriptRun {
  Succeeded,
  Failed,
  /// It asks for something that is not meant to keep the payload's meaning, or
  /// of which that cannot be told.
  Unsound,
};

/// Runs the script in `script` on `payload`, and asks the registry's conditions
/// before each of its ops. `onApply` is told true as an op starts, and false as
/// it ends.
ScriptRun runWithConditions(mlir::ModuleOp script, mlir::ModuleOp payload,
                            const Registry &registry,
                            llvm::function_ref<void(bool)> onApply = {});

/// `outcome`, or `inconclusive` if it is a finding and the script of `module`
/// is unsound.
Outcome excuseUnsoundScript(Outcome outcome, mlir::ModuleOp module,
                            const Registry &registry);

} // namespace assay

#endif // ASSAY_EXECUTE_SCRIPT_H
