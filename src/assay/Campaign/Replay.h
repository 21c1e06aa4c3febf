#ifndef ASSAY_CAMPAIGN_REPLAY_H
#define ASSAY_CAMPAIGN_REPLAY_H

#include "assay/Campaign/Finding.h"

namespace assay {

struct Replayed {
  enum Status { AsExpected, NotAsExpected, NotCompared, Unreadable };

  std::string file;
  Status status = AsExpected;
  std::string message;
};

/// Runs each stored case against what its header expects, `jobs` at a time.
/// A case that was found with a tool needs that tool as `command`: a command
/// in a file is never run.
std::vector<Replayed> replay(llvm::ArrayRef<std::string> files,
                             const std::string &command,
                             const Environment &environment, unsigned jobs);

std::string toJUnit(llvm::ArrayRef<Replayed> results);

} // namespace assay

#endif // ASSAY_CAMPAIGN_REPLAY_H
