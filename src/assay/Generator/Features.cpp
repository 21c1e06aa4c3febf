#include "assay/Generator/Generator.h"
#include "assay/Generator/Writer.h"

#include <optional>

namespace assay {
namespace {

struct FeatureRow {
  llvm::StringLiteral name;
  /// Its chance in the general profile.
  uint8_t percent;
  std::optional<Feature> needs;
};

/// In the order of `Feature`, in which each comes after the one that it needs.
constexpr FeatureRow featureRows[] = {
    {"narrow-integers", 40},
    {"floats", 35},
    {"division", 50},
    {"identities", 50},
    {"index-dialect", 15},
    {"math", 20},
    {"vectors", 10},
    {"prints", 25},
    {"conditionals", 60},
    {"for-loops", 55},
    {"while-loops", 25},
    {"switches", 25},
    {"parallel-loops", 12},
    {"branches", 35},
    {"branch-loops", 40, Feature::Branches},
    {"several-exits", 30},
    {"dead-code", 35},
    {"affine", 50},
    {"calls", 60},
    {"recursion", 25, Feature::Calls},
    {"address-taken", 25, Feature::Calls},
    {"declarations", 25},
    {"uncalled-functions", 25, Feature::Calls},
    {"repeated-values", 40},
    {"dead-arguments", 35},
    {"signature-attributes", 15},
    {"several-entries", 15, Feature::Calls},
    {"memrefs", 75},
    {"allocas", 50, Feature::MemRefs},
    {"deallocs", 50},
    {"globals", 35, Feature::MemRefs},
    {"copies", 35, Feature::MemRefs},
    {"views", 40, Feature::MemRefs},
    {"negative-strides", 25, Feature::Views},
    {"strided-layouts", 10, Feature::MemRefs},
    {"map-layouts", 12, Feature::MemRefs},
    {"remap-attributes", 0, Feature::MemRefs},
    {"memory-spaces", 12, Feature::MemRefs},
    {"reallocs", 8, Feature::MemRefs},
    {"atomics", 10, Feature::MemRefs},
    {"scratch-buffers", 20, Feature::MemRefs},
    {"dma", 12, Feature::MemRefs},
    {"buffer-flow", 40, Feature::MemRefs},
    {"fresh-results", 40, Feature::MemRefs},
    {"aliasing-results", 20, Feature::MemRefs},
    {"dynamic-shapes", 35},
    {"empty-shapes", 12},
    {"unranked", 12},
    {"tensors", 25},
    {"tensor-results", 60, Feature::Tensors},
    {"loop-carried-tensors", 40, Feature::Tensors},
    {"linalg", 25},
    {"tuples", 0},
    {"mhlo-tuples", 30, Feature::Tuples},
    {"half-floats", 15, Feature::Floats},
    {"odd-integers", 8},
    {"guarded-poison", 12},
    {"approximate-math", 40, Feature::Prints},
    {"long-loops", 15},
    {"unreachable-blocks", 12, Feature::Branches},
    {"nested-modules", 4},
};
constexpr unsigned featureCount = unsigned(Feature::Count);
static_assert(std::size(featureRows) == featureCount);
static_assert(featureCount <= Features().size());

} // namespace

llvm::StringRef nameOf(Feature feature) {
  return featureRows[unsigned(feature)].name;
}

Profile Profile::general() {
  Profile profile;
  for (unsigned i = 0; i < featureCount; ++i)
    profile.percent[i] = featureRows[i].percent;
  return profile;
}

Profile &Profile::set(std::initializer_list<Feature> features, uint8_t chance) {
  for (Feature feature : features)
    percent[unsigned(feature)] = chance;
  return *this;
}

Features gen::drawFeatures(Choices &choices, const Profile &profile) {
  Features features;
  // One byte each whatever the profile, so that later choices keep their place.
  for (unsigned i = 0; i < featureCount; ++i) {
    features[i] = choices.chance(profile.percent[i]);
    if (profile.percent[i] < 100)
      continue;
    features.set(i);
    std::optional<Feature> needs = featureRows[i].needs;
    if (needs && profile.percent[unsigned(*needs)] != 0)
      features.set(unsigned(*needs));
  }
  for (unsigned i = 0; i < featureCount; ++i)
    if (std::optional<Feature> needs = featureRows[i].needs)
      features[i] = features[i] && features[unsigned(*needs)];
  return features;
}

} // namespace assay
