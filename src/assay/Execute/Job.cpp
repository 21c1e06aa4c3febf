#include "assay/Execute/Job.h"

#include "assay/Generator/Mutator.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

std::unique_ptr<MLIRContext> Environment::makeContext() const {
  auto context = std::make_unique<MLIRContext>(
      *registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  // What a pass does can depend on which dialects are loaded, and must not
  // depend on which cases came before.
  for (const char *name :
       {"affine", "arith", "bufferization", "cf", "func", "index", "linalg",
        "llvm", "math", "memref", "scf", "tensor", "ub", "vector"})
    context->getOrLoadDialect(name);
  return context;
}

llvm::Expected<Case> makeCase(const Job &job, MLIRContext &context,
                              const Limits &limits) {
  std::vector<uint8_t> bytes(job.choices.begin(), job.choices.end());
  if (job.usesChoices && bytes.empty())
    bytes = Choices::fromSeed(job.seed, job.index);

  Case made;
  if (!job.usesChoices || !job.source.text.empty()) {
    if (auto error =
            parseChunk(job.source, context, limits).moveInto(made.module))
      return error;
    Choices choices(bytes);
    if (job.usesChoices)
      mutate(*made.module, choices);
    if (const Target *target = findTarget(job.target))
      made.pipeline = drawPipeline(*target, *made.module, choices);
  } else if (const Target *target = findTarget(job.target)) {
    made = drawCase(context, *target, bytes);
  } else {
    made = drawCase(context, Target{"", {}, job.profile}, bytes);
  }
  if (!job.subject.name().empty())
    made.pipeline = job.subject.pipeline;
  return made;
}

} // namespace assay
