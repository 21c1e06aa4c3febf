#include "assay/Targets/LoweringRoutes.h"

#include "assay/Support/Source.h"
#include "assay/Support/Walk.h"
#include "assay/Targets/Firing.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/ThreadPool.h"

using namespace mlir;

namespace assay {

static std::string describeRun(ModuleOp module, StringRef pipeline) {
  std::string errors;
  OwningOpRef<ModuleOp> after = runOnCopy(module, pipeline, &errors);
  return after ? printIR(*after) : errors;
}

static Problem checkThreads(const Transformation &done) {
  constexpr size_t leastChildren = 256;
  ModuleOp before = done.before;
  if (!llvm::hasNItemsOrMore(*before.getBody(), leastChildren))
    return std::nullopt;
  // Its own context, since threads do not survive a campaign's forks.
  llvm::DefaultThreadPool threads(llvm::hardware_concurrency(2));
  MLIRContext context(before.getContext()->getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(printIR(before), &context);
  if (!module)
    return std::nullopt;
  std::string onOne = describeRun(*module, done.pipeline);
  context.setThreadPool(threads);
  if (describeRun(*module, done.pipeline) != onOne)
    return "the result on two threads is not that on one";
  return std::nullopt;
}

Invariant threadsAgree() { return {"threads-agree", checkThreads}; }

static LogicalResult applyRulesAsPatterns(ModuleOp module) {
  LLVMTypeConverter converter(module.getContext());
  RewritePatternSet patterns(module.getContext());
  populateMemRefLoweringPatterns(converter, patterns);
  populateVectorLoweringPatterns(converter, patterns);
  populateArithmeticLoweringPatterns(converter, patterns);
  // Stock folds have faults.
  ConversionConfig config;
  config.foldingMode = DialectConversionFoldingMode::Never;
  return applyPartialConversion(module,
                                LLVMConversionTarget(*module.getContext()),
                                std::move(patterns), config);
}

/// Whether `op` takes indices that must come from `affine` and `arith` ops.
static bool needsAffineValues(Operation *op) {
  return op->getName().getDialectNamespace() == "affine";
}

static Problem checkPatterns(const Transformation &done) {
  constexpr uint64_t mostOps = 120;
  ModuleOp before = done.before;
  // The converter here has no options and no data layout.
  if (!passOf(done).options.empty() || !before->getAttrs().empty() ||
      countOps(before) > mostOps || findOp(before, needsAffineValues) ||
      !firing::mustBeLowered(before))
    return std::nullopt;
  OwningOpRef<ModuleOp> converted = before.clone();
  std::string errors;
  ScopedDiagnosticHandler listen(before.getContext(), [&](Diagnostic &said) {
    errors += said.str() + "\n";
  });
  if (failed(applyRulesAsPatterns(*converted)) || failed(verify(*converted)))
    return "the patterns fail, or leave invalid IR\n" + errors;
  OwningOpRef<ModuleOp> lowered = runOnCopy(*converted, done.pipeline, &errors);
  if (!lowered)
    return "what the patterns leave is declined\n" + errors;
  if (Outcome run = done.compareWith(*lowered, done.options); run.isFinding())
    return "through the patterns, " + run.describe();
  return std::nullopt;
}

Invariant patternsAgree() { return {"patterns-agree", checkPatterns}; }

} // namespace assay
