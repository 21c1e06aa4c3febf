#include "assay/Generator/KernelRules.h"

#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

static KernelRules::Names expand(StringRef dialect, StringRef names) {
  SmallVector<StringRef> words;
  llvm::SplitString(names, words);
  KernelRules::Names full;
  for (StringRef word : words)
    full.push_back(word.contains('.') ? word.str()
                                      : (dialect + "." + word).str());
  return full;
}

void KernelRules::add(StringRef dialect, StringRef names,
                      std::function<void(gen::KernelWriter &)> emit) {
  KernelEmitter row{"", std::move(emit)};
  for (const std::string &name : expand(dialect, names)) {
    if (!row.emit || !positions.try_emplace(name, emitterRows.size()).second) {
      if (firstError.empty())
        firstError = "kernel emitter '" + name + "' " +
                     (row.emit ? "was added twice" : "has no function");
      continue;
    }
    row.name = name;
    emitterRows.push_back(row);
    namesByDialect[dialectOf(name).str()].push_back(name);
  }
}

void KernelRules::addTurns(StringRef dialect, StringRef names, unsigned turns) {
  for (const std::string &name : expand(dialect, names))
    if (auto position = positions.find(name); position != positions.end())
      emitterRows[position->second].turns = std::max(turns, 1u);
    else if (firstError.empty())
      firstError = "there is no kernel emitter '" + name + "' to give turns to";
}

void KernelRules::addFamily(StringRef dialect, StringRef names) {
  for (const std::string &name : families.emplace_back(expand(dialect, names)))
    familiesByName[name].push_back(families.size() - 1);
}

void KernelRules::addRelatives(StringRef name, StringRef names) {
  familiesByName[name].push_back(families.size());
  families.push_back(expand(dialectOf(name), names));
}

void KernelRules::addSuppliers(StringRef dialect,
                               ArrayRef<KernelSupplier> rows) {
  llvm::append_range(suppliers[dialect], rows);
}

void KernelRules::addConstant(StringRef dialect, KernelConstant make) {
  constants[dialect].push_back(make);
}

void KernelRules::addAttribute(StringRef dialect, StringRef name,
                               KernelAttribute draw) {
  attributes[dialect][name] = draw;
}

void KernelRules::require(const FeatureName &feature, StringRef dialect,
                          StringRef names) {
  llvm::append_range(required[feature.str().str()],
                     names.empty() ? Names{dialect.str()}
                                   : expand(dialect, names));
}

const KernelEmitter *KernelRules::find(StringRef name) const {
  auto found = positions.find(name);
  return found == positions.end() ? nullptr : &emitterRows[found->second];
}

const FeatureInfo *KernelRules::findFeature(StringRef name) const {
  for (const FeatureInfo &feature : featureRows)
    if (feature.name == name)
      return &feature;
  return nullptr;
}

KernelAttribute KernelRules::findAttribute(StringRef dialect,
                                           StringRef name) const {
  auto found = attributes.find(dialect);
  return found == attributes.end() ? nullptr : found->second.lookup(name);
}

ArrayRef<KernelSupplier> KernelRules::suppliersFor(StringRef dialect) const {
  for (StringRef key : {dialect, StringRef("")})
    if (auto found = suppliers.find(key); found != suppliers.end())
      return found->second;
  return {};
}

SmallVector<KernelConstant> KernelRules::constantsFor(StringRef dialect) const {
  SmallVector<KernelConstant> rows;
  for (StringRef key : {dialect, StringRef("")})
    if (auto found = constants.find(key); found != constants.end())
      llvm::append_range(rows, found->second);
  return rows;
}

StringRef KernelRules::drawRelative(StringRef name, Choices &choices) const {
  auto memberOf = [&](const Names &family) -> StringRef {
    return family[choices.below(family.size())];
  };
  if (!choices.chance(80))
    return name;
  auto own = familiesByName.find(name);
  if (own != familiesByName.end() && choices.chance(85))
    return memberOf(families[choices.among(own->second)]);
  return memberOf(namesByDialect.find(dialectOf(name))->second);
}

} // namespace assay
