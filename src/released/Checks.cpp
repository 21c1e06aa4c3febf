// The functions that check or run in this process, and take no registry.

#include "assay/Campaign/Finding.h"
#include "assay/Check/Oracle.h"
#include "assay/Execute/Run.h"
#include "assay/Registration/StockPasses.h"
#include "released/ProcessRegistry.h"

using namespace mlir;

namespace assay {

const Oracle &processOracle() {
  static const Oracle oracle = processRegistry().oracle();
  return oracle;
}

Outcome check(ModuleOp module, StringRef pipeline,
              const CheckOptions &options) {
  return processOracle().check(module, pipeline, options);
}

Outcome check(ModuleOp module, const Transformer &transformer,
              StringRef pipeline, const CheckOptions &options) {
  OwningOpRef<ModuleOp> after = module.clone();
  PipelineRun run = transformer(after);
  return processOracle().judge(module, *after, pipeline, run, options);
}

Outcome checkRefinement(ModuleOp before, ModuleOp after,
                        const RefinementOptions &options) {
  return processOracle().compare(before, after, CheckOptions{options});
}

const Target *findTarget(StringRef name) {
  return findTarget(processRegistry(), name);
}

const Target *findTargetOf(StringRef pipeline) {
  return findTargetOf(processRegistry(), pipeline);
}

CheckOptions withTarget(CheckOptions options, StringRef pipeline,
                        ModuleOp module) {
  return withTarget(processRegistry(), std::move(options), pipeline, module);
}

Case drawCase(MLIRContext &context, const Target &target,
              ArrayRef<uint8_t> bytes) {
  return drawCase(processRegistry(), context, target, bytes);
}

Outcome checkCase(const Case &drawn, const CheckOptions &options) {
  return checkCase(processRegistry(), drawn, options);
}

llvm::Expected<std::vector<std::string>>
runFunction(ModuleOp module, const RunOptions &options, raw_ostream &output) {
  return runFunction(processRegistry(), module, options, output);
}

std::string stockLowering(ModuleOp module) {
  Facts stock;
  addStockPasses(stock);
  return stock.loweringOf(module);
}

OpSet tellingOps(ModuleOp module) {
  return tellingOps(module, processRegistry().facts());
}

} // namespace assay
