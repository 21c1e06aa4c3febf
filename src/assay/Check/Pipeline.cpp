#include "assay/Check/Pipeline.h"

#include "assay/Check/Facts.h"
#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "assay/Support/Text.h"
#include "assay/Support/Validity.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

namespace {
/// Keeps the text of diagnostics while it lives.
struct Listener : ScopedDiagnosticHandler {
  Listener(MLIRContext *context, PipelineRun &run)
      : ScopedDiagnosticHandler(context, [&run](Diagnostic &diagnostic) {
          bool isError = diagnostic.getSeverity() == DiagnosticSeverity::Error;
          std::string &text = isError ? run.errors : run.remarks;
          constexpr size_t enough = 1 << 14;
          if (text.size() < enough)
            text += abbreviate(diagnostic.str(), 400) + "\n";
        }) {}
};
} // namespace

/// `element` with the nesting that it needs to run on a module.
static std::string nest(const std::string &element, MLIRContext &context) {
  OpPassManager anywhere;
  if (!PassText(element).opening.empty() ||
      failed(parsePassPipeline(element, anywhere, llvm::nulls())) ||
      anywhere.size() != 1)
    return element;
  Pass &pass = *anywhere.begin();
  if (std::optional<StringRef> anchor = pass.getOpName())
    return *anchor == ModuleOp::getOperationName()
               ? element
               : (*anchor + "(" + element + ")").str();
  // A pass on an interface says where it can run only to its own subclasses.
  struct Peek : Pass {
    static auto method() {
      return static_cast<bool (Pass::*)(RegisteredOperationName) const>(
          &Peek::canScheduleOn);
    }
  };
  auto module = *RegisteredOperationName::lookup("builtin.module", &context);
  return (pass.*Peek::method())(module) ? element : "any(" + element + ")";
}

/// The passes of `step`, ready to run. Null if `problems` says why not.
static std::unique_ptr<PassManager>
makeManager(StringRef step, MLIRContext &context, raw_ostream &problems) {
  auto manager =
      std::make_unique<PassManager>(&context, ModuleOp::getOperationName());
  manager->enableVerifier(false);
  if (failed(parsePassPipeline(step, *manager, problems)))
    return nullptr;
  return manager;
}

bool isRegisteredPass(StringRef name) {
  return PassInfo::lookup(name) || PassPipelineInfo::lookup(name);
}

Pipeline::Pipeline() = default;
Pipeline::Pipeline(Pipeline &&) noexcept = default;
Pipeline &Pipeline::operator=(Pipeline &&) noexcept = default;
Pipeline::~Pipeline() = default;

llvm::Expected<Pipeline> Pipeline::parse(StringRef text, MLIRContext &context) {
  Pipeline pipeline;
  for (const std::string &element : splitPipeline(text)) {
    std::string name = PassText(element).name;
    if (!isRegisteredPass(name))
      return makeError(
          "unknown pass '" + abbreviate(name, 80) +
          "'; `assay-opt --list-passes` lists those there are, and "
          "--load-pass-plugin adds more");
    std::string step = nest(element, context), problem;
    llvm::raw_string_ostream problems(problem);
    std::unique_ptr<PassManager> manager = makeManager(step, context, problems);
    if (!manager)
      return makeError("cannot use '" + abbreviate(element, 200) +
                       "': " + abbreviate(firstLine(problem), 200));
    pipeline.steps.push_back(std::move(step));
    pipeline.managers.push_back(std::move(manager));
  }
  if (pipeline.steps.empty() && !text.contains('('))
    return makeError("the pipeline is empty");
  return pipeline;
}

PipelineRun Pipeline::run(ModuleOp module,
                          const std::function<void(StringRef)> &beforePass) {
  PipelineRun run;
  Listener listener(module.getContext(), run);
  for (auto [step, manager] : llvm::zip(steps, managers)) {
    run.pass = PassText(step).name;
    if (beforePass)
      beforePass(run.pass);
    run.errors.clear();
    if (!manager)
      manager = makeManager(step, *module.getContext(), llvm::nulls());
    bool hasFailed = !manager || failed(manager->run(module));
    if (!facts || !facts->hasTrait(run.pass, PassTrait::Reusable))
      manager.reset();
    if (hasFailed) {
      run.status = PipelineRun::Failed;
      return run;
    }
    run.errors.clear();
    if (failed(verifyWithScopes(module))) {
      run.status = PipelineRun::LeftInvalidIR;
      return run;
    }
  }
  run.pass.clear();
  return run;
}

std::string Pipeline::stockText() const {
  return "builtin.module(" + llvm::join(steps, ",") + ")";
}

} // namespace assay
