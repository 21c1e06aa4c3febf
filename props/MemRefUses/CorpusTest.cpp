// Replay runs a corpus case under one pass. Here each meets all three.

#include "assay/Execute/Run.h"
#include "props/Support/Testing.h"

#include <filesystem>

using namespace mlir;
using namespace assay;
using namespace assay::test;

TEST_CASE("the corpus keeps its results under each of the three passes") {
  std::string pass = GENERATE("assay-remap-memref{best-effort=true}",
                              "assay-normalize-memrefs", "assay-double-buffer");
  unsigned programs = 0;
  for (const auto &file : std::filesystem::directory_iterator(
           ASSAY_SOURCE_DIR "/corpus/memref-uses")) {
    std::string name = file.path().filename();
    CAPTURE(name, pass);
    std::string text = readProjectFile("corpus/memref-uses/" + name);
    OwningOpRef<ModuleOp> module = parse(text);
    REQUIRE(transform(*module, pass).succeeded);
    auto results = runFunction(*module, {}, llvm::nulls());
    if (!results)
      FAIL(llvm::toString(results.takeError()));
    StringRef expected =
        StringRef(text).split("// RESULT: ").second.split('\n').first;
    CHECK(*results == std::vector{expected.str()});
    ++programs;
  }
  CHECK(programs > 10);
}
