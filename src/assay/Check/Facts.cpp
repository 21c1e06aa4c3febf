#include "assay/Check/Facts.h"

#include "assay/Support/Walk.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

template <typename Enum>
static unsigned bitOf(Enum value) {
  return 1U << static_cast<unsigned>(value);
}

void Facts::addRole(StringRef op, OpRole role) { roles[op] |= bitOf(role); }

bool Facts::hasRole(Operation *op, OpRole role) const {
  return roles.lookup(op->getName().getStringRef()) & bitOf(role);
}

void Facts::addTrait(StringRef pass, PassTrait trait) {
  traits[pass] |= bitOf(trait);
}

bool Facts::hasTrait(StringRef pass, PassTrait trait) const {
  return traits.lookup(pass) & bitOf(trait);
}

void Facts::addFixedOption(StringRef pass, StringRef option) {
  fixedOptions.emplace_back(pass, option);
}

bool Facts::isFixedOption(StringRef pass, StringRef option) const {
  return llvm::any_of(fixedOptions, [&](const auto &fixed) {
    return fixed.second == option &&
           (fixed.first.empty() || fixed.first == pass);
  });
}

void Facts::addLowering(StringRef passes,
                        std::function<bool(Operation *)> needs) {
  lowering.push_back({passes.str(), std::move(needs)});
}

std::string Facts::loweringOf(ModuleOp module) const {
  SmallVector<StringRef> needed;
  for (const LoweringStep &step : llvm::reverse(lowering))
    if (findOp(module, step.isNeededBy))
      needed.push_back(step.passes);
  return llvm::join(needed, ",");
}

} // namespace assay
