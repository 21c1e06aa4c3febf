// The reducer's edits, on unusual IR. An edit runs in the campaign's own
// process, so its fault would end the campaign.

#include "assay/Reduce/Shrink.h"
#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace mlir;

TEST_CASE("each edit of an unusual module gives a module that can be read") {
  size_t candidates = 0;
  for (const std::string &path :
       findMlirFiles({ASSAY_SOURCE_DIR "/src/assay/Targets/oddities",
                      ASSAY_SOURCE_DIR "/props/Transforms/edges",
                      ASSAY_SOURCE_DIR "/corpus/upstream"})) {
    Source source = llvm::cantFail(readSource(path));
    for (const Chunk &chunk : source.chunks) {
      CAPTURE(path, chunk.firstLine);
      OwningOpRef<ModuleOp> module = test::parse(chunk.text);
      shrinkModule(module, [&](const std::string &text) {
        test::parse(text);
        ++candidates;
        return Tried::Rejected;
      });
    }
  }
  CHECK(candidates > 1000);
}

TEST_CASE("a branch that gives a result can be taken") {
  OwningOpRef<ModuleOp> module = test::parse(R"(
    llvm.func @may_throw() -> i32
    llvm.func @f() -> i32 attributes {personality = @may_throw} {
      %r = llvm.invoke @may_throw() to ^done unwind ^caught : () -> i32
    ^done:
      %square = llvm.mul %r, %r : i32
      llvm.return %square : i32
    ^caught:
      %pad = llvm.landingpad cleanup : i32
      llvm.return %pad : i32
    })");
  shrinkModule(module, [](const std::string &text) {
    return StringRef(test::reprint(text)).contains("llvm.mul")
               ? Tried::StillFails
               : Tried::Rejected;
  });
  CHECK_THAT(test::print(*module), !test::contains("llvm.invoke"));
}
