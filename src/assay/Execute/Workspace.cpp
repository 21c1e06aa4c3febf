#include "assay/Execute/Workspace.h"

#include "assay/Registry/Registry.h"

using namespace mlir;

namespace assay {

llvm::Expected<Pipeline &> Workspace::pipeline(const std::string &text) {
  constexpr size_t mostPipelines = 64;
  if (pipelines.size() > mostPipelines)
    pipelines.clear();
  std::pair key(text, context.getLoadedDialects().size());
  if (auto known = pipelines.find(key); known != pipelines.end())
    return known->second;
  auto parsed = Pipeline::parse(text, context);
  if (!parsed)
    return parsed.takeError();
  parsed->reusePasses(environment.tables->facts());
  return pipelines.emplace(key, std::move(*parsed)).first->second;
}

void Workspace::enterPass(StringRef name) const {
  if (name.empty())
    stage.enter(Stage::Checking);
  else
    stage.enter(Stage::InPass, name, passSeconds);
}

} // namespace assay
