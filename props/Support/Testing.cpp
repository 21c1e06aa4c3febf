#include "props/Support/Testing.h"

#include "assay/Check/Oracle.h"
#include "assay/Registration/Registration.h"
#include "assay/Registry/Registry.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace mlir;

namespace assay::test {

const Registry &registry() {
  static const Registry shared = [] {
    Registry made;
    registerPasses();
    registerDialects(made.dialects());
    addBuiltIns(made);
    return made;
  }();
  return shared;
}

const Oracle &oracle() {
  static const Oracle shared = registry().oracle();
  return shared;
}

MLIRContext &context() {
  static MLIRContext *shared = [] {
    auto *made = new MLIRContext(registry().dialects(),
                                 MLIRContext::Threading::DISABLED);
    made->allowUnregisteredDialects();
    return made;
  }();
  return *shared;
}

OwningOpRef<ModuleOp> parse(StringRef text) {
  INFO(text.str());
  auto module = parseSourceString<ModuleOp>(text, &context());
  REQUIRE(static_cast<bool>(module));
  return module;
}

std::string print(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream);
  return text;
}

std::string reprint(StringRef text) { return print(*parse(text)); }

Transformed transform(ModuleOp module, StringRef pipeline) {
  PassManager passes(&context(), ModuleOp::getOperationName());
  INFO(pipeline.str());
  REQUIRE(succeeded(parsePassPipeline(pipeline, passes)));
  Transformed result;
  ScopedDiagnosticHandler handler(&context(), [&](Diagnostic &diagnostic) {
    result.diagnostics += diagnostic.str() + "\n";
  });
  result.succeeded = succeeded(passes.run(module));
  result.text = print(module);
  return result;
}

Transformed transform(StringRef text, StringRef pipeline) {
  return transform(*parse(text), pipeline);
}

std::string readProjectFile(const Twine &path) {
  auto file = llvm::MemoryBuffer::getFile(ASSAY_SOURCE_DIR "/" + path);
  INFO(path.str());
  REQUIRE(static_cast<bool>(file));
  return (*file)->getBuffer().str();
}

void checkExamplesIn(StringRef page) {
  std::string markdown = readProjectFile(page);
  SmallVector<StringRef> blocks;
  StringRef(markdown).split(blocks, "```mlir\n");
  unsigned examples = 0;
  for (size_t i = 1; i + 1 < blocks.size(); ++i) {
    StringRef before = blocks[i].split("```").first;
    if (!before.consume_front("// PIPELINE: "))
      continue;
    auto [pipeline, input] = before.split('\n');
    Transformed result = transform(input, pipeline);
    INFO(page.str() << ": " << pipeline.str() << "\n" << result.diagnostics);
    CHECK(result.succeeded);
    CHECK(result.text == reprint(blocks[i + 1].split("```").first));
    ++examples;
  }
  CHECK(examples > 0);
}

} // namespace assay::test
