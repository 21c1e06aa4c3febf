#include "assay/Execute/CaseSource.h"

#include "assay/Generator/Kernel.h"
#include "assay/Generator/Mutation/Mutation.h"
#include "assay/Generator/Mutator.h"
#include "assay/Registry/Registry.h"
#include "assay/Support/Files.h"
#include "llvm/Support/xxhash.h"

using namespace mlir;

namespace assay {

std::vector<uint8_t> ChoiceBytes::get() const {
  if (given)
    return {given->begin(), given->end()};
  return Choices::fromSeed(seed, index);
}

llvm::Expected<Case> FileSource::make(MLIRContext &context,
                                      const Environment &environment) const {
  Case made;
  if (auto error =
          parseChunk(chunk, context, environment.limits).moveInto(made.module))
    return error;
  return made;
}

llvm::Expected<Case> ProgramSource::make(MLIRContext &context,
                                         const Environment &environment) const {
  const Registry &registry = *environment.tables;
  const auto *profile = std::get_if<Profile>(&kind);
  Case made =
      profile
          ? drawCase(registry, context, Target{"", {}, *profile}, choices.get())
          : drawCase(registry, context,
                     *findTarget(registry, std::get<std::string>(kind)),
                     choices.get());
  if (!made.error.empty())
    return makeError("no program can be generated: " + made.error);
  return made;
}

llvm::Expected<Case> KernelSource::make(MLIRContext &context,
                                        const Environment &environment) const {
  std::vector<uint8_t> bytes = choices.get();
  Choices drawn(bytes);
  Case made{generateKernel(environment.tables->grammar(), context, drawn,
                           profile, op)};
  if (!made.error.empty())
    return makeError("no kernel can be generated: " + made.error);
  return made;
}

llvm::Expected<Case> MutantSource::make(MLIRContext &context,
                                        const Environment &environment) const {
  auto made = FileSource{seed}.make(context, environment);
  if (!made)
    return made;
  std::vector<uint8_t> bytes = choices.get();
  Choices drawn(bytes);
  if (target) {
    mutate(*made->module, drawn);
    made->pipeline = drawPipeline(*findTarget(*environment.tables, *target),
                                  *made->module, drawn);
    return made;
  }
  OwningOpRef<ModuleOp> spare;
  if (!donor.empty())
    if (auto error = parseChunk({"<donor>", donor}, context, environment.limits)
                         .moveInto(spare))
      return error;
  mutateFreely(*made->module, drawn, environment.tables->facts(), *spare);
  if (limits && !allows(environment.tables->grammar(), *limits, *made->module))
    return FileSource{seed}.make(context, environment);
  return made;
}

llvm::Expected<Case> makeCase(const CaseSource &source, MLIRContext &context,
                              const Environment &environment) {
  return std::visit(
      [&](const auto &one) { return one.make(context, environment); }, source);
}

std::string fileOf(const CaseSource &source) {
  if (const auto *file = std::get_if<FileSource>(&source))
    return file->chunk.file;
  if (const auto *mutant = std::get_if<MutantSource>(&source))
    return mutant->seed.file;
  return Chunk().file;
}

/// The most elements that the type of a value in `module` fixes.
static uint64_t mostElements(ModuleOp module) {
  uint64_t most = 0;
  auto see = [&](TypeRange types) {
    for (Type type : types) {
      auto shaped = dyn_cast<ShapedType>(type);
      if (!shaped || !shaped.hasRank())
        continue;
      uint64_t count = 1;
      for (int64_t size : shaped.getShape())
        if (ShapedType::isStatic(size))
          count = llvm::SaturatingMultiply<uint64_t>(count, size);
      most = std::max(most, count);
    }
  };
  module.walk([&](Block *block) {
    see(block->getArgumentTypes());
    for (Operation &op : *block)
      see(op.getResultTypes());
  });
  return most;
}

static bool hasTurn(const ChoiceBytes &choices, uint64_t oneIn) {
  return llvm::xxh3_64bits(std::to_string(choices.seed + choices.index)) %
             oneIn ==
         0;
}

// A run on a million elements, or of a loop that never ends, costs as much as
// 500 usual cases, so a few would take all of a campaign. Only some are run to
// their end; the pipeline and the verifier still see every one.
std::optional<uint64_t> rationOf(const CaseSource &source, ModuleOp module) {
  const auto *mutant = std::get_if<MutantSource>(&source);
  const auto *kernel = std::get_if<KernelSource>(&source);
  if (!mutant && !kernel)
    return std::nullopt;
  constexpr uint64_t cheapRun = 1 << 14, smallRun = 1 << 16, smallType = 512,
                     rarest = 32;
  const ChoiceBytes &choices = mutant ? mutant->choices : kernel->choices;
  uint64_t elements = mostElements(module);
  if (kernel || elements <= smallType)
    return hasTurn(choices, rarest) ? std::nullopt : std::optional(smallRun);
  uint64_t oneIn = std::clamp<uint64_t>(elements / cheapRun, 1, rarest);
  return hasTurn(choices, oneIn) ? std::nullopt : std::optional(cheapRun);
}

} // namespace assay
