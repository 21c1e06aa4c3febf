#include "assay/Generator/Generator.h"

#include "assay/Generator/Features.h"
#include "assay/Generator/Primitives.h"

using namespace mlir;

namespace assay {

/// Why no program can be drawn, or nothing.
static std::string findObstacle(const Grammar &grammar,
                                const Profile &profile) {
  if (!grammar.error().empty())
    return grammar.error().str();
  if (!grammar.primitives())
    return "the grammar lacks the built-in dialects";
  for (const std::string &name : llvm::make_first_range(profile.percentByName))
    if (grammar.findFeature(name).value_or(0) < unsigned(Feature::Count))
      return "the profile names '" + name + "', which is no further feature";
  return "";
}

static void recordFeatures(Generated &generated, const Grammar &grammar,
                           const llvm::BitVector &drawn) {
  for (unsigned position : drawn.set_bits()) {
    if (position < unsigned(Feature::Count))
      generated.features.set(position);
    else
      generated.furtherFeatures.push_back(grammar.features()[position].name);
  }
}

Generated generate(const Grammar &grammar, MLIRContext &context,
                   Choices &choices, const Profile &profile) {
  Generated generated{ModuleOp::create(UnknownLoc::get(&context))};
  generated.error = findObstacle(grammar, profile);
  if (!generated.error.empty())
    return generated;
  grammar.loadDialects(context);
  llvm::BitVector features = drawFeatures(grammar, choices, profile);
  recordFeatures(generated, grammar, features);

  auto write = [&](ModuleOp module, unsigned opLimit) {
    gen::Writer writer(grammar, module, choices, features, opLimit);
    grammar.primitives()->writeMain(writer);
    if (generated.error.empty())
      generated.error = writer.error();
  };
  // Closing the open scopes adds about a third as much again.
  unsigned opLimit = uint64_t(profile.size) * choices.between(40, 110) / 100;
  if (!features[unsigned(Feature::NestedModules)]) {
    write(*generated.module, opLimit);
    return generated;
  }
  write(*generated.module, opLimit / 2);
  auto builder = OpBuilder::atBlockEnd(generated.module->getBody());
  write(ModuleOp::create(builder, builder.getUnknownLoc(), "inner"),
        opLimit / 2);
  return generated;
}

} // namespace assay
