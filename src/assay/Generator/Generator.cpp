#include "assay/Generator/Generator.h"

#include "assay/Generator/Features.h"
#include "assay/Generator/Kernel.h"
#include "assay/Generator/KernelRules.h"
#include "assay/Generator/Primitives.h"

using namespace mlir;

namespace assay {

std::string findObstacle(const Grammar &grammar, const Profile &profile) {
  if (!grammar.error().empty())
    return grammar.error().str();
  if (!grammar.kernels().error().empty())
    return grammar.kernels().error().str();
  if (!grammar.primitives())
    return "the grammar lacks the built-in dialects";
  for (const std::string &name : llvm::make_first_range(profile.percentByName))
    if (grammar.findFeature(name).value_or(0) < unsigned(Feature::Count) &&
        !grammar.kernels().findFeature(name))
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

static Generated drawProgram(const Grammar &grammar, MLIRContext &context,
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

// An emitter may use any op to guard or observe its own, so only the finished
// program tells whether it has a disabled one. A smaller one is less likely to.
Generated generate(const Grammar &grammar, MLIRContext &context,
                   Choices &choices, const Profile &profile) {
  Generated generated = drawProgram(grammar, context, choices, profile);
  if (!generated.error.empty() || allows(grammar, profile, *generated.module))
    return generated;
  constexpr unsigned mostRedraws = 48;
  uint64_t seed = choices.below(1 << 30) + choices.consumed();
  Profile smaller = profile;
  for (unsigned redraw = 0; redraw < mostRedraws; ++redraw) {
    std::vector<uint8_t> bytes = Choices::fromSeed(seed, redraw);
    Choices again(bytes);
    smaller.size = profile.size * 8 / (8 + redraw * redraw / 4);
    generated = drawProgram(grammar, context, again, smaller);
    if (allows(grammar, profile, *generated.module))
      return generated;
  }
  generated.module = ModuleOp::create(UnknownLoc::get(&context));
  return generated;
}

} // namespace assay
