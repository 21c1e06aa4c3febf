#ifndef ASSAY_CAMPAIGN_LEADS_H
#define ASSAY_CAMPAIGN_LEADS_H

#include "assay/Campaign/Dice.h"
#include "assay/Execute/Feedback.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

namespace assay {

/// The ops that might make a pattern fire.
struct Lead {
  std::string pattern;
  /// The op on which it is tried.
  std::string root;
  /// Those that its name speaks of: `arith.extsi` for `AndOfExtSI`.
  std::vector<std::string> mentioned;
};

/// A lead for each pattern that has been tried and has never fired. Most of
/// those want one particular op beside their root, and are named after it.
class Leads {
public:
  /// `ops` are those around which a kernel can be drawn.
  explicit Leads(llvm::ArrayRef<std::string> ops);

  void learn(const PatternUse &pattern);
  /// Null if there is none.
  const Lead *pick(Dice &dice) const;

private:
  std::vector<std::string> opsMentionedIn(llvm::StringRef pattern,
                                          llvm::StringRef root) const;

  llvm::StringSet<> ops, seen;
  /// By their names in lower case, without a dialect or punctuation.
  llvm::StringMap<std::vector<std::string>> opsByWord;
  std::vector<Lead> open;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_LEADS_H
