#include "assay/Support/Source.h"
#include "assay/Support/Text.h"
#include "props/Driver/Terminal.h"

using namespace assay;
using llvm::StringRef;

namespace {

struct Folder : test::Terminal {
  Folder() {
    run("ln -s \"$build\" build; ln -s \"$corpus/../docs\" docs; cp "
        "docs/example/model.mlir .");
  }
  void write(StringRef name, StringRef contents) {
    llvm::cantFail(writeFileAtomically(folder + "/" + name, contents));
  }
  std::string read(StringRef name) {
    return llvm::cantFail(readFile(folder + "/" + name));
  }
  bool says(StringRef text) const { return StringRef(output).contains(text); }
  /// Checks `after` against `before`, natively.
  int compare(StringRef before, StringRef after,
              const std::string &flags = "") {
    write("before.mlir", before);
    write("after.mlir", after);
    return run(
        "assay check before.mlir --after after.mlir --engine jit --jobs 1 " +
        flags);
  }
};

std::string npy(char version, const std::string &dictionary,
                const std::string &data) {
  std::string length(version == 1 ? 2 : 4, '\0');
  length[0] = static_cast<char>(dictionary.size() + 1);
  return std::string("\x93NUMPY") + version + '\0' + length + dictionary +
         "\n" + data;
}

std::string header(const std::string &type, const std::string &shape,
                   bool isFortran = false) {
  return "{'descr': '" + type +
         "', 'fortran_order': " + (isFortran ? "True" : "False") +
         ", 'shape': (" + shape + "), }";
}

std::string identityOf(const std::string &type) {
  return "func.func @main(%x: " + type + ") -> " + type +
         " { return %x : " + type + " }";
}

/// Adds 3,000 floats to `start`, in `order`.
std::string sumOf(const std::string &order, const std::string &start = "0.0") {
  return R"(func.func @sum(%x: tensor<3000xf32>) -> tensor<f32> {
    %start = arith.constant dense<)" +
         start + R"(> : tensor<f32>
    %sum = linalg.generic {indexing_maps = [affine_map<(i) -> ()" +
         order + R"()>, affine_map<(i) -> ()>,
        affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
        ins(%x, %start, %x : tensor<3000xf32>, tensor<f32>, tensor<3000xf32>) outs(%start : tensor<f32>) {
    ^bb0(%term: f32, %unused: f32, %bound: f32, %sofar: f32):
      %next = arith.addf %sofar, %term : f32
      linalg.yield %next : f32
    } -> tensor<f32>
    return %sum : tensor<f32>
  })";
}

const std::string planted = " --load-pass-plugin build/lib/AssayPlanted.so ";

} // namespace

TEST_CASE("the commands of the page on models print what it shows") {
  Folder here;
  std::string page = here.read("docs/models.md");
  unsigned commands = 0;
  for (StringRef rest = StringRef(page).split("```console\n").second;
       !rest.empty(); rest = rest.split("```console\n").second) {
    std::string command;
    for (StringRef line : linesOf(rest.split("```").first)) {
      if (line.consume_front("$ ") || !command.empty()) {
        command += line.rtrim('\\');
        if (!line.ends_with("\\")) {
          CHECK(here.run(std::exchange(command, "")) != 2);
          ++commands;
        }
        continue;
      }
      for (StringRef piece : llvm::split(line, "...")) {
        INFO(piece.str() << "\nis not in\n" << here.output);
        CHECK(here.says(piece.trim()));
      }
    }
  }
  CHECK(commands >= 5);
  std::string finding = here.read("small.mlir");
  CHECK_FALSE(StringRef(finding).contains("ENGINE"));
  CHECK(countOps(*test::parse(finding)) <= 15);
}

TEST_CASE("an .npy file is read however NumPy wrote it") {
  using namespace std::string_literals;
  struct Row {
    std::string type, file, value;
  };
  const Row rows[] = {
      {"tensor<2x3xi8>", npy(1, header("|i1", "2, 3"), "\1\2\3\4\5\xff"),
       "[[1, 2, 3], [4, 5, -1]]"},
      {"memref<2x?xi8>", npy(2, header("|u1", "2, 3", true), "\1\2\3\4\5\6"),
       "[[1, 3, 5], [2, 4, 6]]"},
      {"tensor<2xi16>", npy(3, header(">i2", "2,"), "\1\0\0\2"s), "[256, 2]"},
      {"tensor<3xi1>", npy(1, header("|b1", "3,"), "\1\0\1"s), "[1, 0, 1]"},
      {"tensor<2xf16>", npy(1, header("<f2", "2,"), "\0\x3e\0\xb4"s),
       "[1.5, -0.25]"},
      {"f32", npy(1, header(">f4", ""), "\x3f\xc0\0\0"s), "1.5"}};
  Folder here;
  for (const Row &row : rows)
    for (std::string engine : {"interpreter", "jit"}) {
      here.write("f.mlir", identityOf(row.type));
      here.write("in.npy", row.file);
      std::string run = "assay run f.mlir --engine " + engine;
      CHECK(here.run(run +
                     " --input @in.npy --output @out.npy > /dev/null && " +
                     run + " --input @out.npy") == 0);
      CHECK(here.says(row.value + "\n"));
    }
}

TEST_CASE("a bad input gets a message that names the argument") {
  Folder here;
  here.write("f.mlir", identityOf("tensor<2xi32>"));
  here.write("short.npy", npy(1, header("<i4", "2,"), "12345"));
  here.write("huge.npy",
             npy(1, header("<i4", "4611686018427387904,"), "12345678"));
  here.write("objects.npy", npy(1, header("|O", "2,"), "\x80\x04"));
  here.write("floats.npy", npy(1, header("<f4", "2,"), "12345678"));
  const std::pair<const char *, const char *> rows[] = {
      {"@short.npy", "truncated"},        {"@huge.npy", "truncated"},
      {"@objects.npy", "pickled"},        {"@floats.npy", "f4, and not i4"},
      {"@f.mlir", "not an .npy file"},    {"3xi32=1", "it is given 3xi32"},
      {"2xi32=1,2,3", "3 numbers for 2"}, {"2xi32=0.5", "is no i32"},
      {"'dense<[1'", "an attribute"}};
  for (auto [input, problem] : rows) {
    CHECK(here.run(std::string("assay run f.mlir --input ") + input) == 2);
    CHECK((here.says("argument 0 of @main") && here.says(problem)));
  }
  here.write("narrow.mlir", identityOf("tensor<2xi4>"));
  here.write("wide.npy", npy(1, header("|i1", "2,"), "\xF9\x7F"));
  CHECK(here.run("assay run narrow.mlir --input @wide.npy") == 2);
  CHECK(here.says("element 1 does not fit i4"));
  for (std::string command : {"check", "reduce"}) {
    CHECK(here.run("assay " + command +
                   " f.mlir --pipeline cse --input 2xi32=1 --input 7") == 2);
    CHECK(here.says("no argument 1 of @main"));
    CHECK(here.run("assay " + command +
                   " f.mlir --pipeline cse --entry other --engine jit") == 2);
    CHECK(here.says("there are @main"));
  }
}

TEST_CASE("given inputs are the only ones that are compared") {
  Folder here;
  here.write("before.mlir", identityOf("i32"));
  here.write("after.mlir", "func.func @main(%x: i32) -> i32 { %c = "
                           "arith.constant 1234567 : i32 return %c : i32 }");
  for (std::string engine : {"interpreter", "jit"}) {
    std::string check = "assay check before.mlir --after after.mlir --engine " +
                        engine + " --input ";
    CHECK(here.run(check + "1234567") == 0);
    CHECK(here.run(check + "'7 : i32'") == 1);
    CHECK(here.says("[7 : i32]"));
  }
}

TEST_CASE("compiled code is called across the bridges") {
  const std::string buffers =
      "one-shot-bufferize{bufferize-function-boundaries "
      "function-boundary-type-conversion=identity-layout-map},";
  const std::string loops =
      "convert-linalg-to-loops,convert-scf-to-cf,expand-strided-metadata,";
  Folder here;
  here.write(
      "f.mlir",
      R"(func.func @f(%a: tensor<5x7xf32>, %n: index) -> (tensor<5x7xf32>, index) {
    %empty = tensor.empty() : tensor<5x7xf32>
    %sum = linalg.add ins(%a, %a : tensor<5x7xf32>, tensor<5x7xf32>) outs(%empty : tensor<5x7xf32>) -> tensor<5x7xf32>
    return %sum, %n : tensor<5x7xf32>, index
  })");
  const std::string outParameters =
      "buffer-results-to-out-params{modify-public-functions}";
  for (const std::string &rest :
       {outParameters, loops + "convert-to-llvm",
        outParameters + "," + loops +
            "convert-func-to-llvm{use-bare-ptr-memref-call-conv}"}) {
    CHECK(here.run("assay check f.mlir --engine jit --json --pipeline '" +
                   buffers + rest + "'") == 0);
    CHECK(here.says(R"("evidence":"native")"));
  }
}

TEST_CASE("a sum in another order is rounding, and a small error is not") {
  Folder here;
  CHECK(here.compare(sumOf("i"), sumOf("2999 - i")) == 0);
  CHECK(here.compare(sumOf("i"), sumOf("2999 - i"), "--floats exact") == 1);
  CHECK(here.compare(sumOf("i"), sumOf("i", "0.25")) == 1);
}

TEST_CASE("unwritten memory excuses the original, and not what is made of it") {
  auto buffer = [](const std::string &stores) {
    return "func.func @f(%x: f32) -> memref<2xf32> { %0 = arith.constant 0 : "
           "index %1 = arith.constant 1 : index\n"
           "%zero = arith.constant 0.0 : f32 %m = memref.alloc() : "
           "memref<2xf32> memref.store %x, %m[%0] : memref<2xf32>\n" +
           stores + " return %m : memref<2xf32> }";
  };
  std::string whole = buffer("memref.store %zero, %m[%1] : memref<2xf32>"),
              partial = buffer("");
  Folder here;
  CHECK(here.compare(partial, whole) == 0);
  CHECK(here.compare(whole, partial) == 1);
}

TEST_CASE("a log of dumps is bisected") {
  Folder here;
  REQUIRE(here.run("assay-opt model.mlir" + planted +
                   "--pass-pipeline='builtin.module(cse,canonicalize,planted-"
                   "corner-window-dilation,linalg-generalize-named-ops)' "
                   "--mlir-print-ir-before-all --mlir-print-ir-after-all 2> "
                   "log.mlir > /dev/null") == 0);
  REQUIRE(here.run("sed -i '/linalg.softmax/{s/= linalg.softmax dimension(1)/= "
                   "linalg.copy/}' log.mlir") == 0);
  CHECK(here.run("assay check log.mlir --engine jit") == 1);
  CHECK(here.says(
      "the first pass to go wrong is planted-corner-window-dilation"));
  CHECK(here.says("first diverge at linalg.conv_2d_nhwc_hwcf"));
}

TEST_CASE("a finding keeps large inputs in files beside it") {
  Folder here;
  std::string numbers;
  for (unsigned i = 0; i < 5000; ++i)
    numbers += std::to_string(i % 7) + ",";
  here.write("f.mlir", identityOf("tensor<5000xi32>"));
  here.write("wrong", "cat > /dev/null; echo 'func.func @main(%x: "
                      "tensor<5000xi32>) -> tensor<5000xi32> {"
                      "%c = arith.constant dense<0> : tensor<5000xi32> return "
                      "%c : tensor<5000xi32> }'");
  REQUIRE(here.run("assay reduce f.mlir --opt 'sh wrong' --time 2 --out "
                   "out/small.mlir --input 5000xi32=" +
                   numbers) == 0);
  CHECK(here.read("out/small.mlir").size() < 2000);
  CHECK(here.run(
            "mv out moved; assay replay moved/small.mlir --opt 'sh wrong'") ==
        1);
  CHECK(here.says("[0, 1, 2, 3, 4, 5, 6, 0,"));
  CHECK(here.run(
            "rm moved/*.npy; assay replay moved/small.mlir --opt 'sh wrong'") ==
        2);
}

TEST_CASE("what compiled code is not given, the interpreter is") {
  auto difference = [](const std::string &operands) {
    return "func.func @f(%x: i32, %y: i32) -> i32 { %r = arith.subi " +
           operands + " : i32 return %r : i32 }";
  };
  Folder here;
  CHECK(here.compare(difference("%x, %y"), difference("%y, %x")) == 1);
  here.write("f.mlir", difference("%x, %y"));
  CHECK(here.run("assay reduce f.mlir --engine jit --opt "
                 "\"sed 's/arg0, %arg1 :/arg1, %arg0 :/'\"") == 0);
}

TEST_CASE("compiled code is judged as strictly as interpreted code") {
  auto applying = [](const std::string &op) {
    return "func.func @f(%x: f32) -> f32 { %r = arith." + op +
           " %x, %x : f32 return %r : f32 }";
  };
  auto printing = [](const std::string &number) {
    return "func.func @f(%x: f32) { vector.print %x : f32\n"
           "%n = arith.constant " +
           number + " : i64 vector.print %n : i64 return }";
  };
  Folder here;
  CHECK(here.compare(applying("addf"), applying("mulf"), "--input nan") == 3);
  CHECK(here.compare(applying("addf"), applying("mulf"),
                     "--input -0.0 --floats exact") == 1);
  CHECK(here.compare(printing("1000000"), printing("1000007"), "--input 0.5") ==
        1);
}

TEST_CASE("a model is checked on buffers, and up to where it compiles") {
  Folder here;
  const std::string check = "assay check model.mlir --engine jit "
                            "--draw-weights --jobs 1 --load-pass-plugin "
                            "build/lib/AssayPlanted.so --pipeline ";
  CHECK(here.run(check +
                 "'one-shot-bufferize{bufferize-function-boundaries}'") == 0);
  CHECK(here.run(check +
                 "planted-corner-window-dilation,convert-math-to-spirv") == 1);
  CHECK(here.says("pass:     planted-corner-window-dilation"));
}

TEST_CASE("the JIT says that it takes no scalable vectors") {
  Folder here;
  here.write("f.mlir", "func.func @f() -> index { %n = vector.vscale "
                       "return %n : index }");
  CHECK(here.run("assay check f.mlir --engine jit --pipeline cse") == 3);
  CHECK(here.says("scalable vectors"));
}
