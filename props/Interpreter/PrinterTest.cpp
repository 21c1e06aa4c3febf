// Prints are those of the stock runner libraries, but for addresses.

#include "assay/Execute/Run.h"
#include "props/Support/Testing.h"

#include <cstdio>
#include <iostream>
#include <regex>
#include <unistd.h>

using namespace assay;
using namespace assay::test;

/// What `body` writes to the standard output.
static std::string outputOf(llvm::function_ref<void()> body) {
  auto flush = [] {
    std::cout.flush();
    std::fflush(stdout);
  };
  flush();
  std::FILE *file = std::tmpfile();
  int saved = dup(STDOUT_FILENO);
  dup2(fileno(file), STDOUT_FILENO);
  body();
  flush();
  dup2(saved, STDOUT_FILENO);
  close(saved);
  std::string text(lseek(fileno(file), 0, SEEK_END), ' ');
  CHECK(pread(fileno(file), text.data(), text.size(), 0) == std::ssize(text));
  std::fclose(file);
  return text;
}

TEST_CASE("the interpreter prints as the runner does") {
  auto module = parse(readProjectFile("props/Interpreter/printers.mlir"));
  std::string interpreted;
  llvm::raw_string_ostream stream(interpreted);
  REQUIRE(!llvm::errorToBool(
      runFunction(*module, {"main", RunOptions::Interpreter}, stream)
          .takeError()));
  std::string compiled = outputOf([&] {
    llvm::consumeError(
        runFunction(*module, {"main", RunOptions::Jit}, llvm::nulls())
            .takeError());
  });
  std::regex address("0x[0-9a-f]+");
  CHECK(compiled.find("[A,  B]") != std::string::npos);
  CHECK(std::regex_replace(interpreted, address, "") ==
        std::regex_replace(compiled, address, ""));
}
