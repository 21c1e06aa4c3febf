#include "assay/Generator/Selection.h"

#include "assay/Generator/Kernel.h"
#include "assay/Generator/KernelRules.h"

using namespace mlir;

namespace assay {

bool covers(ArrayRef<std::string> names, StringRef op) {
  return llvm::is_contained(names, op) ||
         llvm::is_contained(names, dialectOf(op));
}

bool isDisabled(const Profile &profile, StringRef op) {
  return covers(profile.disabled, op) &&
         !llvm::is_contained(profile.enabled, op);
}

bool allows(const Grammar &, const Profile &profile, ModuleOp module) {
  if (profile.disabled.empty())
    return true;
  WalkResult walk = module.walk([&](Operation *op) {
    if (op != module && isDisabled(profile, op->getName().getStringRef()))
      return WalkResult::interrupt();
    return WalkResult::advance();
  });
  return !walk.wasInterrupted();
}

std::optional<uint8_t> chanceOfFeature(const Grammar &grammar,
                                       const Profile &profile,
                                       StringRef feature) {
  if (std::optional<unsigned> position = grammar.findFeature(feature)) {
    for (auto needed = grammar.prerequisiteOf(*position); needed;
         needed = grammar.prerequisiteOf(*needed))
      if (profile.chanceOf(grammar, *needed) == 0)
        return 0;
    return profile.chanceOf(grammar, *position);
  }
  const FeatureInfo *row = grammar.kernels().findFeature(feature);
  if (!row)
    return std::nullopt;
  auto named = profile.percentByName.find(row->name);
  return named == profile.percentByName.end() ? row->percent : named->second;
}

std::vector<std::string> opsWithoutFeature(const Grammar &grammar,
                                           const Profile &profile) {
  std::vector<std::string> ops;
  for (const auto &[feature, names] : grammar.kernels().opsByFeature())
    if (chanceOfFeature(grammar, profile, feature) == 0)
      llvm::append_range(ops, names);
  return ops;
}

/// Sets the features that only the emitters of `dialect` need, but for those
/// that are off.
static void setFeaturesOf(StringRef dialect, uint8_t percent,
                          const Grammar &grammar, Profile &profile) {
  llvm::StringMap<bool> isItsOwn;
  for (const EmitterInfo &emitter : grammar.emitters())
    isItsOwn.try_emplace(emitter.needs.str(), true).first->second &=
        emitter.dialect == dialect;
  for (const auto &[feature, isOwn] : isItsOwn)
    if (isOwn && chanceOfFeature(grammar, profile, feature).value_or(0) > 0)
      profile.setByName(feature, percent);
}

Profile withSelection(const Grammar &grammar, Profile profile,
                      ArrayRef<std::string> enabled,
                      ArrayRef<std::string> disabled) {
  for (StringRef name : enabled) {
    setFeaturesOf(dialectOf(name), 100, grammar, profile);
    if (chanceOfFeature(grammar, profile, name))
      profile.setByName(name, 100);
  }
  for (StringRef name : disabled) {
    auto isOfIt = [&](StringRef op) { return dialectOf(op) == name; };
    if (llvm::any_of(enabled, isOfIt))
      continue;
    // Whole programs that would be thrown away are rare, and kernels keep
    // the features.
    setFeaturesOf(name, 1, grammar, profile);
    if (chanceOfFeature(grammar, profile, name))
      profile.setByName(name, 0);
  }
  llvm::append_range(profile.enabled, enabled);
  llvm::append_range(profile.disabled, disabled);
  return profile;
}

/// Whether `name` is a feature, or a dialect or an op that is ever written.
static bool isDrawn(const Grammar &grammar, const Profile &profile,
                    const std::string &name) {
  auto isOfIt = [&](const EmitterInfo &row) { return row.dialect == name; };
  auto isAroundIt = [&](const KernelEmitter &row) {
    return covers(name, row.name);
  };
  return chanceOfFeature(grammar, profile, name) ||
         llvm::any_of(grammar.emitters(), isOfIt) ||
         llvm::any_of(grammar.kernels().emitters(), isAroundIt);
}

static bool isRegistered(StringRef name, MLIRContext &context) {
  return context.getOrLoadDialect(dialectOf(name)) &&
         (name == dialectOf(name) || context.isOperationRegistered(name));
}

llvm::Error checkSelection(const Grammar &grammar, const Profile &profile,
                           MLIRContext &context) {
  for (const std::string &name :
       llvm::concat<const std::string>(profile.enabled, profile.disabled))
    if (!isDrawn(grammar, profile, name) && !isRegistered(name, context))
      return llvm::createStringError(
          "'" + StringRef(name).take_front(80) +
          "' is no feature, dialect or op; `assay features` lists them");
  for (const std::string &name : profile.enabled) {
    if (llvm::is_contained(profile.disabled, name))
      return llvm::createStringError("'" + Twine(name) +
                                     "' is both enabled and disabled");
    if (!isDrawn(grammar, profile, name))
      return llvm::createStringError(
          "nothing is generated around '" + Twine(name) +
          "'; `assay features` lists what can be enabled");
  }
  for (StringRef op : grammar.kernels().frame().ops)
    if (isDisabled(profile, op))
      return llvm::createStringError("'" + op +
                                     "' cannot be disabled: every case has it");
  return llvm::Error::success();
}

} // namespace assay
