#include "assay/Execute/Environment.h"

#include "assay/Registry/Registry.h"

using namespace mlir;

namespace assay {

Environment Environment::of(const Registry &known) {
  return {.registry = &known.dialects(), .tables = &known};
}

std::unique_ptr<MLIRContext> Environment::makeContext() const {
  auto context = std::make_unique<MLIRContext>(
      *registry, MLIRContext::Threading::DISABLED);
  context->allowUnregisteredDialects();
  context->printOpOnDiagnostic(false);
  tables->loadDialects(*context);
  return context;
}

} // namespace assay
