#include "assay/Check/Pipeline.h"

#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "assay/Support/Text.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;

namespace assay {

/// Splits at `separator` wherever it is outside brackets and quotes.
static std::vector<std::string> splitOutside(StringRef text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  char quote = 0;
  for (char c : text) {
    if (quote)
      quote = c == quote ? 0 : quote;
    else if (c == '"' || c == '\'')
      quote = c;
    else
      depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    if (c == separator && !depth && !quote)
      parts.emplace_back();
    else
      parts.back() += c;
  }
  for (std::string &part : parts)
    part = StringRef(part).trim().str();
  std::erase(parts, "");
  return parts;
}

static void splitNested(StringRef text, const std::string &opening,
                        size_t depth, std::vector<std::string> &elements) {
  constexpr size_t deepest = 32;
  for (StringRef part : splitOutside(text, ',')) {
    size_t bracket = part.find_first_of("({");
    if (bracket == StringRef::npos || part[bracket] != '(' ||
        !part.ends_with(")") || depth == deepest)
      elements.push_back(opening + part.str() + std::string(depth, ')'));
    else
      splitNested(part.slice(bracket + 1, part.size() - 1),
                  opening + part.take_front(bracket).trim().str() + "(",
                  depth + 1, elements);
  }
}

std::vector<std::string> splitPipeline(StringRef text) {
  std::vector<std::string> elements;
  text = text.trim();
  if (splitOutside(text, ',').size() == 1 && text.ends_with(")") &&
      text.consume_front("builtin.module("))
    text = text.drop_back();
  splitNested(text, "", 0, elements);
  return elements;
}

PassText::PassText(StringRef element) {
  StringRef head = element.take_until([](char c) { return c == '{'; });
  opening = head.take_front(head.rfind('(') + 1);
  closing.assign(llvm::count(opening, '('), ')');
  StringRef pass = element.drop_front(opening.size());
  pass.consume_back(closing);
  auto [passName, rest] = pass.split('{');
  name = passName.trim();
  rest.consume_back("}");
  options = splitOutside(rest, ' ');
}

std::optional<std::string> PassText::option(StringRef key) const {
  for (StringRef given : options)
    if (auto [givenKey, value] = given.split('='); givenKey == key)
      return given.contains('=') ? value.trim("{}\"'").str() : "true";
  return std::nullopt;
}

std::string PassText::str() const {
  return opening + name +
         (options.empty() ? "" : "{" + llvm::join(options, " ") + "}") +
         closing;
}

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

/// A pass may keep pointers into a module, which `mlir-opt` never shows, so
/// each run gets a new one. These keep none, and take longer to set up than to
/// run.
static bool isWorthKeeping(StringRef pass) {
  return llvm::is_contained(
      {"canonicalize", "inline", "buffer-deallocation-pipeline"}, pass);
}

Pipeline::Pipeline() = default;
Pipeline::Pipeline(Pipeline &&) noexcept = default;
Pipeline &Pipeline::operator=(Pipeline &&) noexcept = default;
Pipeline::~Pipeline() = default;

llvm::Expected<Pipeline> Pipeline::parse(StringRef text, MLIRContext &context) {
  Pipeline pipeline;
  for (const std::string &element : splitPipeline(text)) {
    std::string name = PassText(element).name;
    if (!PassInfo::lookup(name) && !PassPipelineInfo::lookup(name))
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
    if (!isWorthKeeping(run.pass))
      manager.reset();
    if (hasFailed) {
      run.status = PipelineRun::Failed;
      return run;
    }
    run.errors.clear();
    if (failed(verify(module))) {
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
