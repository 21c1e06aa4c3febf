// A transform script as the subject. It is embedded in the case's module and
// run by a pass, so a finding holds it, stock `mlir-opt` reproduces that, and
// the reducer shrinks it like any other IR.

#ifndef ASSAY_EXECUTE_SCHEDULE_H
#define ASSAY_EXECUTE_SCHEDULE_H

#include "assay/Execute/CaseSource.h"

namespace assay {

struct Schedule {
  /// A module with a `@__transform_main`. If empty, a script is drawn.
  std::string script = {};
  ChoiceBytes choices = {};
};

/// The subject that runs a module's script, and then `subject`. A tool stays as
/// it is: its command has to run the script.
Subject scheduled(Subject subject);

/// The script in the file at `path`.
llvm::Expected<Schedule> readSchedule(llvm::StringRef path,
                                      const Environment &environment);

/// Embeds the script in `module`, unless that has one. The same module and
/// choices draw the same script. Where no step applies, it is empty.
llvm::Error addSchedule(mlir::ModuleOp module, const Schedule &schedule,
                        const Environment &environment);

} // namespace assay

#endif // ASSAY_EXECUTE_SCHEDULE_H
