#include "assay/Execute/Target.h"

#include "assay/Check/Oracle.h"
#include "assay/Execute/CaseBytes.h"
#include "assay/Registry/Registry.h"

using namespace mlir;

namespace assay {

const Target *findTarget(const Registry &registry, StringRef name) {
  for (const Target &target : registry.targets())
    if (target.name == name)
      return &target;
  return nullptr;
}

const Target *findTargetOf(const Registry &registry, StringRef pipeline) {
  std::vector<std::string> elements = splitPipeline(pipeline);
  if (elements.size() != 1)
    return nullptr;
  PassText pass(elements[0]);
  for (const Target &target : registry.targets())
    if (llvm::is_contained(target.passes, pass.name))
      return &target;
  return nullptr;
}

CheckOptions withTarget(const Registry &registry, CheckOptions options,
                        StringRef pipeline, ModuleOp module) {
  const Target *target = findTargetOf(registry, pipeline);
  if (!target)
    return options;
  llvm::append_range(options.invariants, target->invariants);
  if (target->remaps)
    options.remaps =
        target->remaps(PassText(splitPipeline(pipeline)[0]), module);
  return options;
}

std::string drawPipeline(const Target &target, ModuleOp module,
                         Choices &choices) {
  if (target.choosePipeline)
    return target.choosePipeline(module, choices);
  return target.passes.empty()
             ? ""
             : target.passes[choices.below(target.passes.size())];
}

Case drawCase(const Registry &registry, MLIRContext &context,
              const Target &target, ArrayRef<uint8_t> bytes) {
  Choices forPipeline(bytes.take_front(pipelineBytes));
  Choices forProgram(bytes.drop_front(std::min(pipelineBytes, bytes.size())));
  Case drawn{generate(registry.grammar(), context, forProgram, target.profile)};
  if (target.decorate)
    target.decorate(*drawn.module, forPipeline);
  drawn.pipeline = drawPipeline(target, *drawn.module, forPipeline);
  return drawn;
}

Outcome check(const Registry &registry, ModuleOp module, StringRef pipeline,
              const CheckOptions &options) {
  return registry.oracle().check(module, pipeline, options);
}

Outcome checkCase(const Registry &registry, const Case &drawn,
                  const CheckOptions &options) {
  return check(registry, *drawn.module, drawn.pipeline,
               withTarget(registry, options, drawn.pipeline, *drawn.module));
}

} // namespace assay
