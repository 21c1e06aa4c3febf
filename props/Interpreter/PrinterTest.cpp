// Prints are those of the stock runner libraries, but for addresses.

#include "assay/Execute/Run.h"
#include "props/Interpreter/Running.h"

#include <regex>

using namespace assay;
using namespace assay::test;

TEST_CASE("the interpreter prints as the runner does") {
  auto module = parse(readProjectFile("props/Interpreter/printers.mlir"));
  std::string interpreted;
  llvm::raw_string_ostream stream(interpreted);
  REQUIRE(!llvm::errorToBool(
      runFunction(*module, {"main", RunOptions::Interpreter}, stream)
          .takeError()));
  std::string compiled =
      outputOfChild([&] {
        return !llvm::errorToBool(
            runFunction(*module, {"main", RunOptions::Jit}, llvm::nulls())
                .takeError());
      }).value_or("");
  std::regex address("0x[0-9a-f]+");
  CHECK(compiled.find("[A,  B]") != std::string::npos);
  CHECK(std::regex_replace(interpreted, address, "") ==
        std::regex_replace(compiled, address, ""));
}
