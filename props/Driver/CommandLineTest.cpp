// The tools, as scripts use them.

#include "props/Driver/Terminal.h"

using namespace assay;
using namespace assay::test;

static const std::string twoExits =
    R"("$corpus"/upstream/out-params-hoist-two-exits.mlir)";
static const std::string hoist =
    " --pipeline 'buffer-results-to-out-params{hoist-static-allocs}'";

TEST_CASE_METHOD(Terminal, "the manual has the table of commands") {
  REQUIRE(run("assay help --markdown") == 0);
  CHECK_THAT(output, contains("| `fuzz "));
  CHECK_THAT(readProjectFile("docs/command-line.md"), contains(output));
}

TEST_CASE_METHOD(Terminal, "bad usage exits 2 with a message") {
  for (auto [command, message] :
       {std::pair("assay check missing.mlir --pipeline cse", "missing.mlir"),
        {"echo 'func.func (' | assay check - --pipeline cse", "<stdin>:1:11"},
        {"assay fuzz --pipeline no-such-pass", "unknown pass"},
        {"assay fuzz --target nothing", "unknown target"},
        {"assay fuzz --cases many", "many"},
        {"assay fuzz --shard 5/4", "--shard"},
        {"assay fuzz --out /dev/null/x", "cannot be written"},
        {"assay frobnicate", "unknown command"}}) {
    CHECK(run(command) == 2);
    CHECK_THAT(output, contains(message));
    CHECK(llvm::count(output, '\n') < 50);
  }
  CHECK(run("assay --version") == 0);
  CHECK_THAT(output, contains("MLIR 22"));
}

TEST_CASE_METHOD(Terminal, "run, check and replay agree on a real miscompile") {
  for (std::string engine : {"interpreter", "jit"}) {
    CHECK(run("assay run " + twoExits + " --engine " + engine) == 0);
    CHECK(output == "1347\n");
  }
  CHECK(run("assay check " + twoExits + hoist) == 1);
  CHECK_THAT(output, contains("expected: 1347") && contains("actual:   4747"));
  CHECK(run("assay check " + twoExits + " --pipeline cse --json") == 0);
  CHECK_THAT(output, contains(R"("verdict":"pass")"));
  CHECK(run("mlir-opt " + twoExits +
            " --buffer-results-to-out-params=hoist-static-allocs >after.mlir;"
            "assay check " +
            twoExits + " --after after.mlir") == 1);
  CHECK(run("assay reduce " + twoExits + hoist + " >small.mlir") == 0);
  CHECK(run("assay replay small.mlir --junit junit.xml; grep -c '<failure' "
            "junit.xml") == 0);
  CHECK(run("assay replay small.mlir") == 1);
  CHECK(run("assay keep small.mlir --corpus kept && assay replay kept") == 0);
}

TEST_CASE_METHOD(Terminal,
                 "an output whose value leaves its region is invalid") {
  CHECK(run(R"(echo 'func.func @f(%c: i1) { return }' >before.mlir
    echo 'func.func @f(%c: i1) {
      return
    ^dead:
      %wide = arith.extsi %inner : i8 to i64
      scf.if %c { %inner = arith.constant 1 : i8 }
      return
    }' >after.mlir
    assay check before.mlir --after after.mlir)") == 1);
  CHECK_THAT(output, contains("invalid-ir") && contains("outside the region"));
}

TEST_CASE_METHOD(Terminal,
                 "a log of dumps names the first pass that went wrong") {
  CHECK(run("mlir-opt " + twoExits +
            " --cse --buffer-results-to-out-params=hoist-static-allocs "
            "--canonicalize"
            " --mlir-print-ir-after-all --mlir-print-ir-module-scope"
            " --mlir-disable-threading 2>log.mlir >/dev/null; assay check "
            "log.mlir") == 1);
  CHECK_THAT(
      output,
      contains("first pass to go wrong is buffer-results-to-out-params"));
  CHECK_THAT(output, contains("cse is not checked"));
  CHECK(run("mlir-opt " + twoExits +
            " --cse --symbol-dce --mlir-print-ir-after-all"
            " --mlir-print-ir-module-scope --mlir-disable-threading"
            " >both.log 2>&1; assay check both.log") == 0);
}

TEST_CASE_METHOD(Terminal, "a test script is run by its path, or is an error") {
  CHECK(run("assay reduce " + twoExits + " --test ./missing.sh") == 2);
  CHECK_THAT(output, contains("missing.sh"));
  CHECK(run("printf '#!/bin/sh\\ngrep -q memref.alloc \"$1\"\\n' >'my test.sh';"
            "chmod +x 'my test.sh'; assay reduce " +
            twoExits + " --test 'my test.sh'") == 0);
  CHECK_THAT(output, contains("memref.alloc"));
}

TEST_CASE_METHOD(
    Terminal, "a lit test gives its own pipeline, and nothing is not a pass") {
  CHECK(run("assay check -",
            "// RUN: my-opt %s -split-input-file -cse | FileCheck %s\n"
            "func.func @f() { return }\n// -----\n"
            "// expected-error@+1 {{no}}\nfunc.func (") == 0);
  CHECK_THAT(output, contains("1 pass") && contains("1 skipped"));
  CHECK(run("assay check - --pipeline cse", "func.func private @f()") == 3);
}

TEST_CASE_METHOD(Terminal, "a case is kept as text, however it was given") {
  CHECK(run("mlir-opt " + twoExits +
            " --emit-bytecode -o a.mlirbc && "
            "assay keep a.mlirbc - --pipeline cse <" +
            twoExits + " && assay replay corpus") == 0);
  CHECK_THAT(output, contains("2 passed"));
  CHECK(run("assay keep - --pipeline cse",
            "func.func @f() { return }\n// -----\nfunc.func @f() { return }") ==
        2);
  CHECK_THAT(output, contains("<stdin>:2: error: a second module"));
}

TEST_CASE_METHOD(Terminal, "a hang replays with the time that it was given") {
  std::string slow = " --opt 'sleep 1; cat'";
  CHECK(run("assay reduce - --time 0.5 --timeout 0.1 --out hang.mlir" + slow,
            "module {}") == 0);
  CHECK_THAT(output, contains("// TIMEOUT: 0.1\n"));
  CHECK(run("assay replay hang.mlir" + slow) == 1);
}

TEST_CASE_METHOD(Terminal,
                 "output goes through links and pipes, or is an error") {
  std::string reduce =
      "assay reduce " + twoExits + hoist + " >/dev/null --out ";
  CHECK(run("touch file; ln -s file link; " + reduce +
            "link && test -L link && grep KIND file") == 0);
  CHECK(run("mkfifo pipe; assay export file --out pipe & grep -c mlir-opt pipe "
            "&& wait && test -p pipe") == 0);
  CHECK(run("assay gen >/dev/full") == 2);
  CHECK_THAT(output, contains("standard output cannot be written"));
}

TEST_CASE_METHOD(Terminal, "a campaign depends on its seed alone") {
  std::string campaign =
      "assay fuzz --pipeline 'affine-loop-tile{tile-size=2}' --cases 600 ";
  REQUIRE(run(campaign + "--jobs 1 --out one") == 1);
  CHECK(run(campaign + "--jobs 3 --out three") == 1);
  CHECK(digest("three") == digest("one"));
  CHECK(
      run("for i in 1 2 3 4; do " + campaign +
          "--shard $i/4 --out s$i; done; assay merge s1 s2 s3 s4 --out all") ==
      1);
  CHECK(digest("all") == digest("one"));
  CHECK(run(campaign + "--known one --out one && test -f one/summary.1.json") ==
        0);
}

TEST_CASE_METHOD(Terminal, "shards agree on what fails after the opening") {
  std::string campaign =
      "assay fuzz --pipeline 'affine-loop-unroll-jam{unroll-jam-factor=2}' "
      "--cases 1200 ";
  REQUIRE(run(campaign + "--out one") == 1);
  CHECK(run("for i in 1 2 3; do " + campaign +
            "--shard $i/3 --out s$i; done; assay merge s3 s1 s2 --out all") ==
        1);
  CHECK(digest("all") == digest("one"));
}

TEST_CASE_METHOD(Terminal, "a summary without variants merges") {
  CHECK(run("assay merge \"$corpus\"/../props/Driver/format-1 --out all") == 1);
  CHECK_THAT(output, contains("8 cases)"));
}

// The stock tool cannot load an instrumented plugin.
#if !LLVM_ADDRESS_SANITIZER_BUILD
TEST_CASE_METHOD(Terminal, "the plugin works in the stock mlir-opt") {
  CHECK(run(R"(mlir-opt --load-dialect-plugin="$build"/lib/AssayPlugin.so )"
            R"(--load-pass-plugin="$build"/lib/AssayPlugin.so )"
            "--pass-pipeline='builtin.module(assay-flatten-tuples)'",
            "func.func @f(%a: i8) -> tuple<i8> {\n%t = stablehlo.tuple %a : "
            "tuple<i8>\n"
            "return %t : tuple<i8>\n}") == 0);
  CHECK_THAT(output, contains("(%arg0: i8) -> i8"));
}
#endif

TEST_CASE_METHOD(Terminal, "the manual is true") {
  REQUIRE(run("assay ops") == 0);
  CHECK_THAT(readProjectFile("docs/semantics.md"), contains(output));
  checkExamplesIn("README.md");
}
