// The programs in `cases`, whose results are worked out from the definitions of
// their ops. Each chunk says what `@main` gives:
//
//   // GIVES: [1, 2] poison
//   // GIVES: undefined: the start of the message

#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "props/Interpreter/Running.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("each stored case gives what it says") {
  std::vector<std::string> files =
      findMlirFiles({ASSAY_SOURCE_DIR "/props/Interpreter/cases"});
  REQUIRE(!files.empty());
  for (const std::string &file : files) {
    Source source = llvm::cantFail(readSource(file));
    for (const auto &chunk : source.chunks) {
      std::string text(chunk.text);
      llvm::StringRef wanted =
          llvm::StringRef(text).split("// GIVES: ").second.split('\n').first;
      INFO(file << ":\n" << text);
      REQUIRE(!wanted.empty());
      MainRun run = runMain(text);
      CHECK(run.text.substr(0, run.fault ? wanted.size() : SIZE_MAX) ==
            wanted.str());
    }
  }
}
