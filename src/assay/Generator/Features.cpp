#include "assay/Generator/Features.h"

namespace assay {

constexpr unsigned standardCount = unsigned(Feature::Count);
static_assert(standardCount <= Features().size());

llvm::ArrayRef<FeatureInfo> standardFeatures() {
  static const std::array<FeatureInfo, standardCount> rows = {{
      {"narrow-integers", 40, "i1, i8 and i16 arithmetic"},
      {"floats", 35, "f32 and f64"},
      {"division", 50, "Guarded divisions, remainders and shifts"},
      {"identities", 50, "Algebraic identities and near misses; repeated ops"},
      {"index-dialect", 15, "The index dialect"},
      {"math", 20, "The math ops whose results are exact"},
      {"vectors", 10, "Vector values, loads and stores"},
      {"prints", 25, "vector.print"},
      {"conditionals", 60, "scf.if, and guards that are control flow"},
      {"for-loops", 55, "scf.for"},
      {"while-loops", 25, "scf.while"},
      {"switches", 25, "scf.index_switch and scf.execute_region"},
      {"parallel-loops", 12, "scf.parallel, scf.forall and affine.parallel"},
      {"branches", 35, "cf.br, cf.cond_br and cf.switch, forwards only"},
      {"branch-loops", 40, "Loops made of cf branches", "branches"},
      {"several-exits", 30, "Functions with more than one return"},
      {"dead-code", 35, "Constant conditions, and values that nothing uses"},
      {"affine", 50, "Affine loops, conditions, maps and accesses"},
      {"calls", 60, "Private functions and calls"},
      {"recursion", 25, "Direct and mutual recursion", "calls"},
      {"address-taken", 25, "Function values and indirect calls", "calls"},
      {"declarations", 25, "Calls of external functions"},
      {"uncalled-functions", 25, "Private functions that nothing calls",
       "calls"},
      {"repeated-values", 40, "One value in several arguments or results"},
      {"dead-arguments", 35, "Arguments and results that nothing uses"},
      {"signature-attributes", 15, "Attributes on arguments and results"},
      {"several-entries", 15, "Public functions besides `main`", "calls"},
      {"memrefs", 75, "Heap buffers and buffer arguments"},
      {"allocas", 50, "Stack buffers", "memrefs"},
      {"deallocs", 50,
       "Every heap buffer is freed or returned; else none is freed"},
      {"globals", 35, "Constant and mutable globals", "memrefs"},
      {"copies", 35, "memref.copy", "memrefs"},
      {"views", 40, "Every view op and cast", "memrefs"},
      {"negative-strides", 25, "Views that walk backwards", "views"},
      {"strided-layouts", 10, "Allocations with padded or permuted strides",
       "memrefs"},
      {"map-layouts", 12,
       "Allocations with tiling, transposing or padding maps", "memrefs"},
      {"remap-attributes", 0, "`assay.remap` on allocations", "memrefs"},
      {"memory-spaces", 12, "Buffers in memory space 1", "memrefs"},
      {"reallocs", 8, "memref.realloc", "memrefs"},
      {"atomics", 10, "Atomic read-modify-writes, and prefetches", "memrefs"},
      {"scratch-buffers", 20, "Buffers that each iteration rewrites, or nearly",
       "memrefs"},
      {"dma", 12, "DMA transfers through staging buffers", "memrefs"},
      {"buffer-flow", 40, "Buffers through branches, loops and selects",
       "memrefs"},
      {"fresh-results", 40, "Functions that return a buffer they allocated",
       "memrefs"},
      {"aliasing-results", 20, "Functions that return a buffer they were given",
       "memrefs"},
      {"dynamic-shapes", 35, "Dynamic sizes, offsets and strides"},
      {"empty-shapes", 12, "Sizes of zero"},
      {"unranked", 12, "Unranked buffers and tensors"},
      {"tensors", 25, "The tensor dialect"},
      {"tensor-results", 60, "Functions that return tensors", "tensors"},
      {"loop-carried-tensors", 40, "Tensors that loops carry", "tensors"},
      {"linalg", 25, "linalg on tensors and buffers; shared tensor.empty"},
      {"tuples", 0, "Nested and empty stablehlo tuples"},
      {"mhlo-tuples", 30, "The mhlo tuple ops as well", "tuples"},
      {"half-floats", 15, "f16 and bf16", "floats"},
      {"odd-integers", 8, "i24 and i128 arithmetic"},
      {"guarded-poison", 12, "Poison that a select discards"},
      {"approximate-math", 40,
       "The approximated math ops, whose results are printed; only with "
       "`floats`",
       "prints"},
      {"long-loops", 15,
       "Loops of up to 33 trips, sizes of up to 65, and rank 4"},
      {"unreachable-blocks", 12, "Blocks that no branch reaches", "branches"},
      {"nested-modules", 4,
       "A second program in a module of its own, with the same names"},
  }};
  return rows;
}

llvm::StringRef nameOf(Feature feature) {
  return standardFeatures()[unsigned(feature)].name;
}

Profile Profile::general() {
  Profile profile;
  for (auto [position, feature] : llvm::enumerate(standardFeatures()))
    profile.percent[position] = feature.percent;
  return profile;
}

Profile &Profile::set(std::initializer_list<Feature> features, uint8_t chance) {
  for (Feature feature : features)
    percent[unsigned(feature)] = chance;
  return *this;
}

Profile &Profile::setByName(llvm::StringRef name, uint8_t chance) {
  for (auto [position, feature] : llvm::enumerate(standardFeatures()))
    if (feature.name == name)
      return set({Feature(position)}, chance);
  percentByName[name.str()] = chance;
  return *this;
}

uint8_t Profile::chanceOf(const Grammar &grammar, unsigned position) const {
  if (position < standardCount)
    return percent[position];
  const FeatureInfo &feature = grammar.features()[position];
  auto named = percentByName.find(feature.name);
  return named == percentByName.end() ? feature.percent : named->second;
}

llvm::BitVector drawFeatures(const Grammar &grammar, Choices &choices,
                             const Profile &profile) {
  llvm::BitVector drawn(grammar.features().size());
  // One byte each whatever the profile, so that later choices keep their place.
  for (unsigned position = 0; position < drawn.size(); ++position) {
    uint8_t percent = profile.chanceOf(grammar, position);
    drawn[position] = choices.chance(percent);
    if (percent < 100)
      continue;
    drawn.set(position);
    std::optional<unsigned> needed = grammar.prerequisiteOf(position);
    if (needed && profile.chanceOf(grammar, *needed) != 0)
      drawn.set(*needed);
  }
  // Each feature comes after the one that it needs, so one sweep is enough.
  for (unsigned position : drawn.set_bits())
    if (auto needed = grammar.prerequisiteOf(position);
        needed && !drawn[*needed])
      drawn.reset(position);
  return drawn;
}

} // namespace assay
