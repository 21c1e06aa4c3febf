#include "assay/Targets/LoweringRoutes.h"

#include "assay/Support/Source.h"
#include "assay/Support/Validity.h"
#include "assay/Support/Walk.h"
#include "assay/Targets/Abi.h"
#include "assay/Targets/Decoration.h"
#include "assay/Targets/Firing.h"
#include "assay/Transforms/Lowering/Batches.h"
#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "mlir/Conversion/LLVMCommon/ConversionTarget.h"
#include "mlir/Conversion/LLVMCommon/TypeConverter.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/RegionUtils.h"
#include "llvm/Support/ThreadPool.h"

using namespace mlir;

namespace assay {

void addBulk(ModuleOp module, Choices &choices) {
  std::string text = "func.func private @bulk(%x: i32) {\n";
  for (size_t op = 0; op < lowering::leastOpsForThreads; ++op)
    text += "arith.addi %x, %x : i32\n";
  decoration::addText(module, text + "return }", choices);
  // Those that allocate lie in several batches, and need one declaration.
  for (size_t number = 0; number < lowering::leastChildrenForThreads;
       ++number) {
    StringRef body =
        number % 64 == 0 ? "{ memref.alloc() : memref<i8> return }" : "";
    decoration::addText(
        module, ("func.func private @bulk" + Twine(number) + "()" + body).str(),
        choices);
  }
}

static std::string describeRun(ModuleOp module, StringRef pipeline) {
  std::string errors;
  OwningOpRef<ModuleOp> after = runOnCopy(module, pipeline, &errors);
  return after ? printIR(*after) : errors;
}

static Problem checkThreads(const Transformation &done) {
  ModuleOp before = done.before;
  if (!llvm::hasNItemsOrMore(*before.getBody(),
                             lowering::leastChildrenForThreads))
    return std::nullopt;
  // Its own context, since threads do not survive a campaign's forks.
  llvm::DefaultThreadPool threads(llvm::hardware_concurrency(2));
  MLIRContext context(before.getContext()->getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects();
  ScopedDiagnosticHandler quiet(&context, [](Diagnostic &) {});
  auto module = parseSourceString<ModuleOp>(printIR(before), &context);
  if (!module)
    return "the module cannot be copied to a context with threads";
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
  // A conversion passes over what is unreachable, and would leave it stale.
  IRRewriter rewriter(module.getContext());
  (void)eraseUnreachableBlocks(rewriter, module->getRegions());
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
  if (failed(applyRulesAsPatterns(*converted)) ||
      failed(verifyWithScopes(*converted)))
    return "the patterns fail, or leave invalid IR\n" + errors;
  if (Problem broken = findBrokenRule(*converted);
      broken && !findBrokenRule(before))
    return "through the patterns, " + *broken;
  OwningOpRef<ModuleOp> lowered = runOnCopy(*converted, done.pipeline, &errors);
  if (!lowered)
    return "what the patterns leave is declined\n" + errors;
  if (Outcome run = done.compareWith(*lowered, done.options); run.isFinding())
    return "through the patterns, " + run.describe();
  return std::nullopt;
}

Invariant patternsAgree() { return {"patterns-agree", checkPatterns}; }

} // namespace assay
