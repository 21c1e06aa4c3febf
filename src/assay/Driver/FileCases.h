#ifndef ASSAY_DRIVER_FILECASES_H
#define ASSAY_DRIVER_FILECASES_H

#include "assay/Execute/Request.h"

namespace assay {

/// One module of a file, and what `assay check` is to do with it.
struct FileCase {
  Chunk chunk;
  /// Several if its file has several `RUN` lines. It gets the worst verdict.
  std::vector<TestSubject> subjects = {};
  /// Whether its file has others, so that its line has to be shown.
  bool isOneOfMany = false;
  /// What is known without running a subject, such as that one cannot be run.
  std::optional<Outcome> outcome = {};
  /// Why a finding would prove nothing, if it would not.
  std::string doubt = {};
};

struct FileCases {
  std::vector<FileCase> cases;
  /// The chunks that are left out because they expect an error.
  uint64_t skipped = 0;
};

/// The modules of `file`, each under `subject`. Without one, each is under the
/// file's own pipeline, or in a log of dumps under the pass that ran next.
FileCases readFileCases(const std::string &file, const Subject &subject,
                        const Environment &environment);

/// Each pass of a log of dumps, on what it was given.
FileCases casesOfDumps(const Source &log);

/// A file of which there is only `error` to report.
FileCases unreadableFile(const std::string &file, llvm::Error error);

/// Each module of `file`, with its counterpart in `afterFile`.
FileCases readPairCases(const std::string &file, const std::string &afterFile,
                        const Environment &environment);

} // namespace assay

#endif // ASSAY_DRIVER_FILECASES_H
