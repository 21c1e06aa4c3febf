// RUN lines, logs of dumps and tools, as `assay check` reads them.

#include "assay/Driver/OwnPipeline.h"
#include "props/Driver/Terminal.h"

using namespace assay;
using namespace assay::test;

/// Each pipeline of a file, with `/` if it is split and `!` if it cannot be
/// run.
static std::string pipelinesOf(const std::string &text) {
  (void)registry();
  std::string all;
  for (const OwnPipeline &own : findOwnPipelines(text, "my tests/a.mlir")) {
    all += own.obstacle.empty() ? own.pipeline : "!";
    all += own.marker.value_or("").empty() ? ";" : "/;";
  }
  return all;
}

TEST_CASE("a RUN line is followed to its end") {
  auto [line, wanted] = GENERATE(table<std::string, std::string>({
      {"mlir-opt %s -cse | mlir-opt -sccp | FileCheck %s", "cse,sccp;"},
      {"mlir-opt %s -cse |& mlir-opt -sccp", "cse,sccp;"},
      {"mlir-opt %s -cse 2>&1|mlir-opt -sccp", "cse,sccp;"},
      {"mlir-opt %s -cse -o %t && mlir-opt %t -sccp", "cse,sccp;"},
      {"mlir-opt %s -cse > %t\n// RUN: mlir-opt -sccp < %t", "cse,sccp;"},
      {"mlir-opt %s -cse && mlir-opt %s -sccp", "cse;sccp;"},
      {"mlir-opt %s -cse; mlir-opt %s -mine", "cse;!;"},
      {"mlir-opt %s -mine\n// RUN: mlir-opt %s -cse", "cse;"},
      {"cat %s | mlir-opt --split-input-file \\\n// RUN: -cse", "cse/;"},
      {"mlir-opt %s -cse | sed s/a/b/ | mlir-opt -sccp", "cse;!;"},
      {"mlir-opt %s %{unknown} -cse", "!;"},
      {"mlir-opt %S/other.mlir -cse", "!;"},
      {"mlir-opt %s -p 'builtin.module(func.func(cse))'", "func.func(cse);"},
      {"mlir-opt %s "
       "-transform-preload-library=transform-library-paths=%p/b.mlir",
       "transform-preload-library{transform-library-paths=\"my "
       "tests/b.mlir\"};"},
  }));
  INFO(line);
  CHECK(pipelinesOf("// RUN: " + line + "\n") == wanted);
}

TEST_CASE("definitions are expanded as lit does") {
  CHECK(pipelinesOf(
            "// DEFINE: %{pass} = -cse\n"
            "// DEFINE: %{run} = mlir-opt %s \\\n// DEFINE: %{pass}\n"
            "// RUN: %{run}\n// REDEFINE: %{pass} = -sccp\n// RUN: %{run}\n") ==
        "cse;sccp;");
}

TEST_CASE_METHOD(Terminal, "a file is checked as its RUN lines run it") {
  CHECK(run(R"(assay check "$readers"/run-define.mlir)") == 1);
  CHECK_THAT(output, contains("pass:     math-expand-ops"));
  CHECK(run(R"(assay check "$readers"/marker-without-split.mlir)") == 0);
  CHECK(
      run(R"((echo '// RUN: mlir-opt %s -cse'; cat "$readers"/run-define.mlir) | assay check -)") ==
      1);
  CHECK_THAT(output, contains("0 pass, 1 finding"));
}

static std::string dump(const std::string &file, const std::string &flags) {
  return "mlir-opt \"$readers\"/" + file + " " + flags +
         " --mlir-print-ir-after-all --mlir-print-ir-module-scope "
         "--mlir-disable-threading > log 2>&1; ";
}

TEST_CASE_METHOD(Terminal,
                 "each dump is compared with the input of its own pass") {
  const std::string before = " --mlir-print-ir-before-all",
                    check = "assay check log";
  CHECK(
      run(dump("dumps-of-split-file.mlir", "-split-input-file -cse" + before) +
          check) == 0);
  CHECK_THAT(output, contains("2 pass, 0 finding"));
  CHECK(run(dump("dumps-of-split-file.mlir", "-split-input-file -cse") +
            check) == 3);
  CHECK_THAT(output, contains("another input may start here"));
  CHECK(run(dump("dumps-with-debug-info.mlir",
                 "-convert-to-llvm -ensure-debug-info-scope-on-llvm-func "
                 "--mlir-print-debuginfo" +
                     before) +
            check) == 0);
  CHECK_THAT(output, contains("2 pass, 0 finding"));
  CHECK(run(dump("dumps-of-failed-pass.mlir",
                 "-one-shot-bufferize=bufferize-function-boundaries" + before) +
            check) == 3);
  CHECK_THAT(output, contains("0 pass, 0 finding, 1 declined"));
  CHECK(run(R"(assay check "$readers"/anonymous-pass.log)") == 1);
  CHECK_THAT(output,
             contains("the first pass to go wrong is math-expand-ops\n"));
}

TEST_CASE_METHOD(Terminal, "a folder of dumps is a log") {
  CHECK(run(dump("run-define.mlir",
                 "-cse -sccp -cse -sccp -cse -math-expand-ops "
                 "--mlir-print-ir-before-all --mlir-print-ir-tree-dir=tree") +
            "assay check tree") == 1);
  CHECK_THAT(output,
             contains("the first pass to go wrong is math-expand-ops\n"));
  CHECK_THAT(output, contains("5 pass, 1 finding"));
}

TEST_CASE_METHOD(Terminal, "no case meets what an earlier one has loaded") {
  const std::string pipeline = " --jobs 1 --pipeline "
                               "'transform-preload-library{transform-library-"
                               "paths=library.mlir},transform-interpreter'";
  REQUIRE(
      run(R"(cp "$readers"/tile-library.mlir library.mlir; mkdir in; for name in a b c; do
      sed '/^module/,$d' "$corpus"/verdicts/packed-matmul.mlir > in/$name.mlir; done)") ==
      0);
  CHECK(run("assay check in" + pipeline) == 0);
  CHECK_THAT(output, contains("3 pass"));
  run("assay fuzz --seeds in --cases 20" + pipeline);
  CHECK_THAT(output, contains("compared"));
  CHECK_THAT(output, !contains("doubly defined"));
}

TEST_CASE_METHOD(Terminal,
                 "another revision's number for an enum is no finding") {
  auto checkWithToolOf = [&](const std::string &version) {
    return run(
        R"sh(cat > tool; assay check "$readers"/generic-enum-drift.mlir --opt 'sh tool')sh",
        "[ \"$1\" != --version ] || exec echo 'LLVM version " + version +
            "'\n"
            "mlir-opt --mlir-print-op-generic | sed -E 's/kind = [0-9]+/kind = "
            "1/'\n");
  };
  CHECK(checkWithToolOf("22.1.0") == 1);
  CHECK(checkWithToolOf("19.1.7") == 3);
  CHECK_THAT(output, contains("may number the kind of memref.atomic_rmw"));
}

TEST_CASE_METHOD(
    Terminal,
    "the options for floats reach the check, and stay with a finding") {
  const std::string module = R"(func.func @f(%a: f32) -> f32 {
      %k = arith.constant 1.5 : f32
      %r = arith.mulf %a, %k : f32
      return %r : f32
    })",
                    tool = " --opt 'sed s/1.500000e+00/1.500100e+00/'";
  REQUIRE(run("cat > f.mlir", module) == 0);
  CHECK(run("assay check f.mlir" + tool) == 1);
  CHECK(run("assay check f.mlir --json --rtol 1e-3 --atol 1e-30" + tool) == 0);
  CHECK_THAT(output, contains(R"("functions":[{"evidence":"sampled",)"
                              R"("evidence_note":"","name":"f")"));
  CHECK(run("assay reduce f.mlir --floats exact --rtol 1e-6" + tool) == 0);
  CHECK_THAT(output, contains("// FLOATS: exact\n// RTOL: 1e-06\n"));
  CHECK(run("assay check f.mlir --floats close" + tool) == 2);
  CHECK(run("assay check f.mlir --rtol=-1" + tool) == 2);
}
