// What `--enable` and `--disable` mean.

#ifndef ASSAY_GENERATOR_SELECTION_H
#define ASSAY_GENERATOR_SELECTION_H

#include "assay/Generator/Grammar.h"
#include "llvm/Support/Error.h"

namespace assay {

/// `profile`, with the features, dialects and ops of those names turned on and
/// off. A name that is both a feature and a dialect stands for both.
Profile withSelection(const Grammar &grammar, Profile profile,
                      llvm::ArrayRef<std::string> enabled,
                      llvm::ArrayRef<std::string> disabled);

/// Whether every name that `profile` enables or disables means something.
llvm::Error checkSelection(const Grammar &grammar, const Profile &profile,
                           mlir::MLIRContext &context);

/// The chance of a feature of programs or of kernels; 0 if one that it needs
/// has none. Nothing if there is no such feature.
std::optional<uint8_t> chanceOfFeature(const Grammar &grammar,
                                       const Profile &profile,
                                       llvm::StringRef feature);

/// Whether `names` has `op` or its dialect.
bool covers(llvm::ArrayRef<std::string> names, llvm::StringRef op);

/// Whether `profile` rules out `op` by its name or by that of its dialect.
bool isDisabled(const Profile &profile, llvm::StringRef op);

/// The ops and dialects that kernels do without, because their features are
/// off.
std::vector<std::string> opsWithoutFeature(const Grammar &grammar,
                                           const Profile &profile);

} // namespace assay

#endif // ASSAY_GENERATOR_SELECTION_H
