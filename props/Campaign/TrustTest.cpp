// Exit statuses: never 0 by accident, and never 1 for nothing.

#include "assay/Campaign/Replay.h"
#include "props/Driver/Terminal.h"

#include <unistd.h>

using namespace assay;
using namespace assay::test;

static const std::string fuzz = "assay fuzz --jobs 1 ";
static const std::string subtraction =
    "func.func @main(%a: i8, %b: i8) -> i8 { %r = arith.subi %a, %b : i8 "
    "return %r : i8 }";

/// A shell loop that waits for `file` to exist.
static std::string await(const std::string &file) {
  return "for i in $(seq 3000); do test -e " + file +
         " && break; sleep 0.05; done; ";
}

TEST_CASE_METHOD(Terminal, "a campaign that judges almost nothing exits 3") {
  for (std::string otherwise : {"echo rubbish", "exit 1"}) {
    run("echo 'echo >>n; [ $(($(wc -l <n) % 30)) = 0 ] && exec cat; " +
        otherwise + "' >tool");
    CHECK(run(fuzz + "--cases 90 --without programs --opt 'sh tool'") == 3);
  }
  CHECK(run("cat >seed.mlir; " + fuzz +
                "--pipeline convert-scf-to-openmp --seeds seed.mlir --cases 20",
            R"(func.func @f(%m: memref<4xi32>, %x: i32) {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %c4 = arith.constant 4 : index
      scf.parallel (%i) = (%c0) to (%c4) step (%c1) {
        memref.store %x, %m[%i] : memref<4xi32>
      }
      return })") == 3);
  CHECK_THAT(output, contains("touched were judged"));
}

TEST_CASE_METHOD(
    Terminal, "a subject that never fires is said, and fails under --strict") {
  CHECK(run(fuzz + "--opt cat --cases 60") == 0);
  CHECK_THAT(output, contains(" never ") && contains("cat never fired"));
  CHECK(countOf("changed") == 0);
  CHECK(countOf("status") == 3);
  CHECK(run(fuzz + "--opt cat --cases 10 --strict") == 3);
  CHECK(run(fuzz + "--pipeline cse --cases 40 --strict") == 0);
  CHECK(run("assay check - --strict",
            "// RUN: mlir-opt %s -convert-arith-to-llvm\n"
            "// RUN: mlir-opt %s -transform-interpreter\n" +
                subtraction) == 3);
  CHECK(run("assay check - --pipeline cse", subtraction) == 0);
  CHECK(run("assay check - --pipeline cse --strict", subtraction) == 3);
  CHECK(run("assay check - --pipeline convert-arith-to-llvm --strict",
            subtraction) == 0);
}

TEST_CASE_METHOD(Terminal, "a campaign that does not finish says so") {
  std::string endless = fuzz + "--pipeline cse --cases 100000000 ";
  CHECK(run(endless + "& " + await("assay-out/summary.json") +
            "sleep 0.3; kill $!; wait $!") == 3);
  CHECK(summaryOf().getBoolean("complete") == false);
  CHECK(run("assay merge assay-out --out all") == 3);
  CHECK(run(endless + "--time 0.3 --strict") == 3);
  CHECK_THAT(output, contains("--time ran out"));
  CHECK(run(fuzz + "--pipeline cse --cases 20") == 0);
  CHECK(summaryOf().getBoolean("complete") == true);
}

TEST_CASE_METHOD(Terminal, "a failure survives a kill while it is reduced") {
  run("cat >seed.mlir; echo 'grep -qs unreduced assay-out/summary.json && "
      "touch reducing && sleep 100;"
      " sed s/subi/addi/' >tool",
      subtraction);
  run(fuzz + "--seeds seed.mlir --opt 'sh tool' --timeout 200 --cases 8 & " +
      await("reducing") + "kill -9 $!");
  CHECK(run("assay merge assay-out --out all") == 1);
  CHECK(run("grep -l subi all/findings/*.mlir") == 0);
}

TEST_CASE_METHOD(Terminal, "merge misses no shard, and counts none twice") {
  std::string shard = fuzz + "--pipeline cse --cases 40 --shard ";
  REQUIRE(run(shard + "1/2 --out a && " + shard + "2/2 --out b && " + shard +
              "2/2 --out again && cp -r a copy") == 0);
  CHECK(run("assay merge a --out all") == 0);
  CHECK_THAT(output, contains("shards are missing: there are 1 of 2"));
  CHECK(run("assay merge a copy --out all --strict") == 3);
  CHECK(run("assay merge a b copy again all --out whole --strict") == 0);
  CHECK(countOf("cases", "whole") == 40);
  CHECK(run(shard + "2/2 --out later --commit other --strict && assay merge a "
                    "later --strict") == 3);
  CHECK_THAT(output, contains("shards are missing"));
  CHECK(run("cp -r \"$corpus\"/../props/Driver/format-1 old; cp -r old old2; "
            "assay merge old old2") == 1);
  CHECK_THAT(output, contains("8 cases)"));
}

TEST_CASE_METHOD(Terminal,
                 "two campaigns at once in one folder keep both summaries") {
  run("echo 'grep -q func || exit 0; touch started; " + await("ended") +
      "echo module {}' >tool");
  CHECK(run(fuzz + "--cases 1 --timeout 200 --opt 'sh tool' & " +
            await("started") + fuzz +
            "--pipeline cse --cases 7; touch ended; wait; grep -h '^  "
            "\"cases\"' assay-out/summary*.json") == 0);
  CHECK_THAT(output, contains("\"cases\": 1,") && contains("\"cases\": 7,"));
  run("assay merge assay-out --out all");
  CHECK(countOf("cases", "all") == 8);
}

TEST_CASE_METHOD(Terminal, "nothing in a corpus is skipped in silence") {
  run("mkdir cases elsewhere; ln -s ../elsewhere cases/link; ln -s . "
      "cases/loop; "
      "cat >cases/good.mlir; sed s/7$/8/ cases/good.mlir >elsewhere/bad.mlir",
      "// RESULT: 7\nfunc.func @main() -> i8 { %r = arith.constant 7 : i8 "
      "return %r : i8 }");
  CHECK(run("assay replay cases") == 1);
  CHECK_THAT(output, contains("1 passed, 1 failed"));
  CHECK(run("sed 's/RESULT:/PIPELINE: cse\\n\\/\\/ RESULTS:/' "
            "elsewhere/bad.mlir >typo.mlir; assay replay typo.mlir") == 2);
  CHECK_THAT(
      output,
      contains("typo.mlir:2: error: 'RESULTS' is no key; is it RESULT?"));
  CHECK(run("assay replay cases/good.mlir --opt cat") == 2);
  CHECK_THAT(output, contains("--opt would not be run"));
  // Root can read anything, unless it gives that up.
  std::string asUser =
      geteuid() == 0 ? "setpriv --bounding-set=-dac_override,-dac_read_search "
                     : "";
  CHECK(run("chmod 0 elsewhere; " + asUser +
            "assay replay cases; s=$?; chmod 700 elsewhere; exit $s") == 2);
  CHECK_THAT(output, contains("cases/link"));
}

TEST_CASE_METHOD(Terminal,
                 "a process that is killed or held up once is no finding") {
  std::string accident = GENERATE("kill -9 $$", "sleep 100");
  run("cat >seed.mlir; echo 'm=$(cat); case $m in *func*) [ -e once ] || { "
      "touch once; " +
          accident + "; };; esac; echo \"$m\"' >tool",
      subtraction);
  std::string flags = " --opt 'sh tool' --timeout 2";
  CHECK(run("assay check seed.mlir" + flags) == 0);
  CHECK(run("rm once; " + fuzz + "--seeds seed.mlir --cases 1" + flags) != 1);
  CHECK_THAT(output, contains("once, and never again"));
  CHECK(run("ls assay-out/findings/*") != 0);
}

TEST_CASE_METHOD(Terminal, "Ctrl-C does not wait for a tool that hangs") {
  run("echo 'm=$(cat); case $m in *func*) [ -e hung ] && touch again; touch "
      "hung; sleep 500;; esac; echo \"$m\"' >tool");
  run(fuzz + "--cases 1 --timeout 1 --opt 'sh tool' & " + await("again") +
      "kill $!; wait");
  CHECK_THAT(output, contains("cases"));
  CHECK(run("rm hung; " + fuzz + "--cases 1 --timeout 400 --opt 'sh tool' & " +
            await("hung") + "kill $!; wait $!") == 3);
}

TEST_CASE_METHOD(Terminal,
                 "what a tool of another revision misreads is left out") {
  run("printf '%s\\n' '#!/bin/sh' 'case $* in *--version*) exec echo LLVM "
      "version 9.0.0;; esac' "
      "\"exec sed 's/arith.maxsi /arith.maxui /'\" >old-opt; chmod +x old-opt");
  CHECK(run(fuzz + "--opt './old-opt --cse' --enable arith --cases 300") == 0);
  CHECK_THAT(output, contains("does not read them as we do:\n  arith.maxsi\n"));
}

TEST_CASE_METHOD(Terminal, "damaged input and full devices are no findings") {
  CHECK(run("mkdir deep; head -c 1000000 /dev/zero | tr '\\0' '[' "
            ">deep/summary.json; assay merge deep") == 2);
  CHECK(run("assay check - --json --pipeline cse 2>/dev/full", subtraction) ==
        0);
  CHECK_THAT(toJUnit({{"a\uFFFE\uFFFF.mlir"}}), contains("a\uFFFD\uFFFD.mlir"));
}
