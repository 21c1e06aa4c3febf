// Which features there are to begin with, and which of them a program gets.

#ifndef ASSAY_GENERATOR_FEATURES_H
#define ASSAY_GENERATOR_FEATURES_H

#include "assay/Generator/Grammar.h"
#include "llvm/ADT/BitVector.h"

namespace assay {

/// A row for each `Feature`, in that order.
llvm::ArrayRef<FeatureInfo> standardFeatures();

/// A bit for each of the grammar's features.
llvm::BitVector drawFeatures(const Grammar &grammar, Choices &choices,
                             const Profile &profile);

/// Why nothing can be drawn under `profile`; empty if something can.
std::string findObstacle(const Grammar &grammar, const Profile &profile);

} // namespace assay

#endif // ASSAY_GENERATOR_FEATURES_H
