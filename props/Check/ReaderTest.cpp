#include "assay/Support/Files.h"
#include "assay/Support/Header.h"
#include "assay/Support/Source.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

/// The last module of a file as it prints, or the error.
static std::string read(const std::string &bytes) {
  auto source = splitSource(bytes, "in.mlir");
  if (!source)
    return toString(source.takeError());
  auto module = parseChunk(source->chunks.back(), context());
  return module ? printIR(**module) : toString(module.takeError());
}

static std::string repeat(const std::string &text, unsigned times) {
  std::string result;
  while (times--)
    result += text;
  return result;
}

TEST_CASE("a module reads the same however it was saved") {
  std::string plain = "func.func @f() {\nreturn\n}", utf16 = "\xFF\xFE";
  for (char c : plain)
    utf16 += {c, '\0'};
  std::string expected = "module {\n  func.func @f() {\n    return\n  }\n}\n";
  for (const std::string &bytes :
       {plain, utf16, "\xEF\xBB\xBF" + plain, "module {" + plain + "}\n",
        "\x1B[1;32m" + plain + "\x1B[0m",
        std::string("// a\r\nfunc.func @f() {\r\nreturn\r\n}\r\n")})
    CHECK(read(bytes) == expected);
}

TEST_CASE("an error names its cause and its true line") {
  CHECK_THAT(read(std::string("f\0u\0", 4)), contains("byte-order mark"));
  CHECK_THAT(read(" \n"), contains("the file is empty"));
  CHECK_THAT(read("module {}\n// -----\n\n%a = ?"), contains("in.mlir:4:"));
  CHECK_THAT(read("module {}\n// -----\nfunc.func @f() -> i8 {\n return }"),
             contains("in.mlir:4:2:") && contains("\n return }\n"));
  CHECK_THAT(read("module\xC2\xA0{}"), contains("no-break space"));
  CHECK_THAT(read("%a = mine.op : i8"), contains("--mlir-print-op-generic"));
  CHECK_THAT(read("%a = arith.maxf %b, %b : f32"),
             contains("to arith.maximumf"));
  CHECK_THAT(read("// -----// IR Dump After CSE (cse) //----- //\nfunc.func "
                  "@f() { return }"),
             contains("--mlir-print-ir-module-scope"));
}

TEST_CASE("only a directive expects an error") {
  auto expects = [](const std::string &comment) {
    return llvm::cantFail(splitSource("// " + comment + "\nmodule {}", "f"))
        .chunks[0]
        .expectsError;
  };
  CHECK(expects("expected-error @+1 {{x}}"));
  CHECK(expects("no expected-error, but expected-error-re{{x}}"));
  CHECK_FALSE(expects("no expected-error here"));
}

TEST_CASE("what precedes a log of dumps is left out") {
  CHECK(read("warning: x\n// -----// IR Dump After CSE (cse) //----- "
             "//\nmodule {\n}\n") == "module {\n}\n");
}

TEST_CASE("a verifier that crashes on its input gives an error") {
  CHECK_THAT(read(R"(func.func @f(%tag: memref<1xi32>, %n: index) {
                       "affine.dma_wait"(%tag, %n) : (memref<1xi32>, index) -> ()
                       return
                     })"),
             contains("in.mlir:1: error: MLIR's verifier crashed"));
}

TEST_CASE("a value that leaves its region gives an error, in dead code too") {
  CHECK_THAT(read(R"(func.func @f(%c: i1) {
                       return
                     ^dead:
                       %wide = arith.extsi %inner : i8 to i64
                       scf.if %c { %inner = arith.constant 1 : i8 }
                       return
                     })"),
             contains("in.mlir:4:32: error: 'arith.extsi' op uses operand #0 "
                      "outside the region that defines it"));
}

TEST_CASE("a cast that MLIR verifies by chance gives an error") {
  CHECK_THAT(read(R"(func.func @f(%t: tensor<*xi32>) {
                       %r = arith.bitcast %t : tensor<*xi32> to tensor<*xi32>
                       return
                     })"),
             contains("in.mlir:2:29: error: 'arith.bitcast' op casts an "
                      "unranked tensor"));
}

TEST_CASE("what is printed can be read again") {
  std::string printed = read(GENERATE(R"(func.func @f(%a: i8) {
      %x:2 = arith.mului_extended %a, %a : i8
      "cf.switch"(%a, %x#1)[^next] <{case_operand_segments = array<i32>,
          operandSegmentSizes = array<i32: 1, 1, 0>}> : (i8, i8) -> ()
    ^next(%b: i8):
      return
    })",
                                      R"(func.func @f(%a: i64) {
      cf.switch %a : i64, [default: ^next, -1: ^next]
    ^next:
      return
    })",
                                      R"(func.func @f(%m: memref<i8>) {
      "memref.prefetch"(%m) <{isDataCache = true, isWrite = false, localityHint = 0 : i32}> {my.id = 1} : (memref<i8>) -> ()
      return
    })",
                                      R"(func.func @f(%a: index) {
      scf.parallel (%i) = (%a) to (%a) step (%a) {
        "scf.reduce"() {my.id = 1} : () -> ()
      }
      return
    })"));
  CHECK_THAT(printed, contains("func.return") && !contains("error"));
  CHECK(read(printed) == printed);
}

TEST_CASE("input past a limit is refused") {
  CHECK_THAT(read(repeat("module {", 5000)), contains("--max-nesting"));
  CHECK_THAT(read(repeat("module {", 500) + repeat("}", 500)),
             contains("module {\n"));
  CHECK_THAT(read("func.func private @f(" + repeat("tuple<", 70) +
                  repeat(">", 70) + ")"),
             contains("--max-tuple-depth"));
  CHECK_THAT(
      read("#m = affine_map<(d) -> (d" + repeat(" + d mod 3", 300) + ")>"),
      contains("--max-affine-operators"));
  for (const char *term : {" + e", "\n+ e"})
    CHECK_THAT(read("#m = affine_map<(e) -> (e" + repeat(term, 100000) + ")>"),
               contains("--max-affine-operators"));
  std::string doubling = "!t0 = i8\n";
  for (int i = 1; i < 40; ++i)
    doubling += llvm::formatv("!t{0} = tuple<!t{1}, !t{1}>\n", i, i - 1);
  CHECK_THAT(read(doubling + "func.func private @f(!t39)"),
             contains("--max-expanded-nodes"));
  CHECK_THAT(read("%c = arith.constant dense<[-1.0e+00" +
                  repeat(", -1.0e-01", 999) + "]> : tensor<1000xf32>"),
             contains("arith.constant"));
}

TEST_CASE("a header keeps any text inside its comments") {
  Header header;
  header.set("REASON", "one\ntwo\rmodule {}");
  std::string text = header.print() + "// Prose.\nmodule {}\n";
  CHECK(llvm::cantFail(Header::parse(text, "f"))["REASON"] ==
        "one\ntwo module {}");
  CHECK(withoutHeader(text) == "// Prose.\nmodule {}\n");
  CHECK_THAT(toString(Header::parse("// FORMAT: 2\n", "f").takeError()),
             contains("upgrade Assay"));
  CHECK(shellQuote("it's $x") == R"('it'\''s $x')");
}

TEST_CASE("a transfer with an attribute is printed so that it parses") {
  auto module = parse(R"(
    func.func @f(%m: memref<1xi32>, %i: index) {
      "memref.dma_start"(%m, %i, %m, %i, %i, %m, %i) {other.tag}
          : (memref<1xi32>, index, memref<1xi32>, index, index, memref<1xi32>, index) -> ()
      return
    })");
  CHECK(reprint(printIR(*module)) == print(*module));
}
