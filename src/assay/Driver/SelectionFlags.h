#ifndef ASSAY_DRIVER_SELECTIONFLAGS_H
#define ASSAY_DRIVER_SELECTIONFLAGS_H

#include "assay/Driver/Invocation.h"
#include "assay/Generator/Selection.h"

namespace assay {

/// `--enable` and `--disable`, for the commands that generate modules.
class SelectionFlags {
public:
  /// Declares the flags, so it comes before `call.parse`.
  explicit SelectionFlags(Invocation &call) : call(call) {
    call.flag(
        "enable", "NAME",
        "Always have this feature; draw kernels around this dialect or op",
        enabled);
    call.flag("disable", "NAME", "Never have this feature, dialect or op",
              disabled);
  }

  /// Has `profile` follow the flags, or says which name is wrong.
  llvm::Error applyTo(Profile &profile) const {
    if (enabled.empty() && disabled.empty())
      return llvm::Error::success();
    const Grammar &grammar = call.registry.grammar();
    profile = withSelection(grammar, profile, enabled, disabled);
    return checkSelection(grammar, profile, *call.environment.makeContext());
  }

  /// The same for a target. What it adds to a program heeds no profile, so
  /// that is left out if anything is disabled.
  llvm::Error applyTo(Target &target) const {
    if (!disabled.empty())
      target.decorate = nullptr;
    return applyTo(target.profile);
  }

private:
  Invocation &call;
  std::vector<std::string> enabled, disabled;
};

} // namespace assay

#endif // ASSAY_DRIVER_SELECTIONFLAGS_H
