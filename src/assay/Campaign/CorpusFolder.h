// The cases that `--corpus` keeps between campaigns.

#ifndef ASSAY_CAMPAIGN_CORPUSFOLDER_H
#define ASSAY_CAMPAIGN_CORPUSFOLDER_H

#include "assay/Campaign/Archive.h"

namespace assay {

/// The modules in `folder`, which need not exist yet. Those that cannot be read
/// are named in `log`, and stay where they are.
std::vector<Chunk> readCorpus(const std::string &folder,
                              const Environment &environment,
                              llvm::raw_ostream &log);

/// Adds those `specimens` that are not there yet, each named for its contents.
llvm::Error addToCorpus(const std::string &folder,
                        llvm::ArrayRef<const Specimen *> specimens);

} // namespace assay

#endif // ASSAY_CAMPAIGN_CORPUSFOLDER_H
