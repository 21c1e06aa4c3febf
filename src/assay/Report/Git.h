// Asking git where a commit stands among the others.

#ifndef ASSAY_REPORT_GIT_H
#define ASSAY_REPORT_GIT_H

#include "llvm/ADT/StringRef.h"

#include <ctime>
#include <optional>

namespace assay::report {

struct CommitPlace {
  time_t date;
  /// The number of its ancestors, which orders the commits of one rebase.
  int64_t depth;
};

/// Nothing if there is no git, or the current repository lacks `commit`.
std::optional<CommitPlace> findCommit(llvm::StringRef commit);

} // namespace assay::report

#endif // ASSAY_REPORT_GIT_H
