#include "assay/Generator/Grammar.h"

#include "assay/Generator/Features.h"
#include "assay/Generator/KernelRules.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay {

Grammar::Grammar() : kernelRules(std::make_shared<KernelRules>()) {
  for (const FeatureInfo &feature : standardFeatures())
    addFeature(feature);
}

KernelRules &Grammar::kernels() {
  if (kernelRules.use_count() > 1)
    kernelRules = std::make_shared<KernelRules>(*kernelRules);
  return *kernelRules;
}

void Grammar::reject(const Twine &reason) {
  if (firstError.empty())
    firstError = reason.str();
}

bool Grammar::knows(const FeatureName &feature) const {
  return feature.str().empty() || findFeature(feature.str());
}

void Grammar::addFeature(FeatureInfo feature) {
  if (feature.name.empty())
    return reject("a feature has no name");
  if (findFeature(feature.name))
    return reject("feature '" + feature.name + "' was added twice");
  if (!knows(feature.needs))
    return reject("feature '" + feature.name + "' needs unknown feature '" +
                  feature.needs.str() + "'");
  prerequisites.push_back(findFeature(feature.needs.str()));
  featurePositions[feature.name] = featureRows.size();
  featureRows.push_back(std::move(feature));
}

void Grammar::addEmitter(const EmitterInfo &emitter) {
  std::string label =
      "emitter '" + emitter.name + "' of dialect '" + emitter.dialect + "'";
  auto isNamesake = [&](const EmitterInfo &other) {
    return other.name == emitter.name && other.dialect == emitter.dialect;
  };
  if (!emitter.emit)
    return reject(label + " has no function");
  if (llvm::any_of(emitterRows, isNamesake))
    return reject(label + " was added twice");
  if (!knows(emitter.needs))
    return reject(label + " needs unknown feature '" + emitter.needs.str() +
                  "'");
  emitterRows.push_back(emitter);
  emitterFeatures.push_back(findFeature(emitter.needs.str()));
  addDialect(emitter.dialect);
}

void Grammar::addEmitters(ArrayRef<EmitterInfo> rows) {
  for (const EmitterInfo &emitter : rows)
    addEmitter(emitter);
}

void Grammar::addType(TypeHandler handler) {
  if (!handler.matches || !handler.make || !handler.observe)
    return reject("type handler '" + handler.name +
                  "' needs all of matches, make and observe");
  typeRows.push_back(std::move(handler));
}

Grammar::Loader &Grammar::loaderOf(StringRef dialect) {
  for (auto &[name, loader] : dialects)
    if (name == dialect)
      return loader;
  return dialects.emplace_back(dialect, nullptr).second;
}

void Grammar::addDialect(StringRef name) {
  if (!name.empty())
    loaderOf(name);
}

void Grammar::loadDialects(MLIRContext &context) const {
  for (const auto &[name, loader] : dialects) {
    if (loader)
      loader(context);
    else
      context.getOrLoadDialect(name);
  }
}

std::optional<unsigned> Grammar::findFeature(StringRef name) const {
  auto found = featurePositions.find(name);
  if (found == featurePositions.end())
    return std::nullopt;
  return found->second;
}

const TypeHandler *Grammar::findType(Type type) const {
  for (const TypeHandler &handler : llvm::reverse(typeRows))
    if (handler.matches(type))
      return &handler;
  return nullptr;
}

std::string describeFeatures(const Grammar &grammar) {
  std::string table = "| Feature | Adds | Needs | General % |\n"
                      "|---|---|---|---|\n";
  for (const FeatureInfo &feature : llvm::concat<const FeatureInfo>(
           grammar.features(), grammar.kernels().features())) {
    std::string needs = feature.needs.str().str();
    if (!needs.empty())
      needs = "`" + needs + "`";
    table += llvm::formatv("| `{0}` | {1} | {2} | {3} |\n", feature.name,
                           feature.summary, needs, unsigned(feature.percent));
  }
  return table;
}

} // namespace assay
