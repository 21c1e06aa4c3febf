#include "Expect.h"
#include "assay/Support/Files.h"
#include "assay/Support/Header.h"
#include "assay/Support/Limits.h"
#include "assay/Support/Source.h"

using namespace assay;
using namespace mlir;

namespace released {

static void useFiles() {
  EXPECT(toString(makeError("why")) == "why");
  EXPECT(!errorToBool(writeFileAtomically("new/b.mlir", "bee")));
  EXPECT(!errorToBool(writeFileAtomically("new/a.mlir", subtraction)));
  EXPECT(!errorToBool(writeFileAtomically("new/c.txt", "")));
  EXPECT(cantFail(readFile("new/b.mlir")) == "bee");
  EXPECT(fails(readFile("absent")));
  EXPECT(findMlirFiles({"new", "absent"}) ==
         std::vector<std::string>{"new/a.mlir", "new/b.mlir", "absent"});
  EXPECT(shellQuote("a b") == "'a b'");
}

static void useHeader() {
  static_assert(Header::format >= 1);
  const char *text = "// FORMAT: 1\n// PASS: cse\n// Prose.\nmodule {}\n";
  Header header = cantFail(Header::parse(text, "case.mlir"));
  EXPECT(header["PASS"] == "cse" && header["KIND"].empty());
  header.set("DETAILS", "one\ntwo");
  header.set("PASS", "");
  Header again = cantFail(Header::parse(header.print(), "case.mlir"));
  EXPECT(again["DETAILS"] == "one\ntwo" && again["PASS"].empty());
  EXPECT(fails(Header::parse("// FORMAT: 999\n", "case.mlir")));
  EXPECT(withoutHeader(text) == "// Prose.\nmodule {}\n");
}

static void useLimits() {
  Limits limits{1000, 2, 1, 4, 5};
  EXPECT(limits.fileBytes == 1000 && limits.nesting == 2 &&
         limits.tupleDepth == 1 && limits.expandedNodes == 4 &&
         limits.affineOperators == 5);
  EXPECT(errorToBool(checkLimits("{{{{}}}}", "f", 1, limits)));
  EXPECT(!errorToBool(checkLimits("{{{{}}}}", "f", 1, Limits{})));
  Module nested = parse("func.func private @f(tuple<tuple<tuple<i8>>>)");
  EXPECT(errorToBool(checkLimits(*nested, "f", limits)));
  EXPECT(!errorToBool(checkLimits(*nested, "f", Limits{})));
}

static void useSource() {
  Chunk chunk{"f.mlir", subtraction, 7, true, "cse"};
  EXPECT(chunk.file == "f.mlir" && chunk.text == subtraction &&
         chunk.firstLine == 7 && chunk.expectsError &&
         chunk.dumpedAfter == "cse");
  Source source{"text", {chunk}, true};
  EXPECT(source.text == "text" && source.chunks.size() == 1 &&
         source.isDumpLog);

  EXPECT(cantFail(readSource("new/a.mlir")).text == subtraction);
  EXPECT(fails(readSource("new/a.mlir", Limits{10})));
  source = cantFail(splitSource("module {}\n// -----\nmodule {}\n", "f"));
  EXPECT(source.chunks.size() == 2 && source.chunks[1].firstLine > 1);

  Module module = cantFail(parseChunk(chunk, context()));
  EXPECT(countOps(*module) == 10);
  EXPECT(countOps(*parse(printIR(*module))) == 10);
  Chunk invalid{"f", "func.func @f() -> i8 { return }"};
  EXPECT(fails(parseChunk(invalid, context())));
  EXPECT(!fails(parseChunk(invalid, context(), Limits{}, false)));
  EXPECT(abbreviate("short", 10) == "short");
  EXPECT(StringRef(abbreviate(subtraction, 10)).ends_with("..."));
}

static void runSupportProgram() {
  useFiles();
  useHeader();
  useLimits();
  useSource();
}

static const Main mainOfSupport(runSupportProgram);

} // namespace released
