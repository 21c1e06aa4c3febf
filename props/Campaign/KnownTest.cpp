// Known findings hide nothing but themselves.

#include "assay/Campaign/KnownFindings.h"
#include "props/Driver/Terminal.h"

using namespace assay;
using namespace assay::test;

static std::string fuzzWith(const std::string &script) {
  return "assay fuzz --jobs 1 --without programs --enable arith.maxsi --enable "
         "arith.xori "
         "--enable arith.cmpi --cases 150 --opt " +
         shellQuote("sed " + shellQuote(script)) + " ";
}

TEST_CASE_METHOD(Terminal, "one fault of a tool does not hide a second") {
  auto [first, second] = GENERATE(table<std::string, std::string>({
      {"s/arith.maxsi /arith.maxui /", "s/arith.xori /arith.ori /"},
      {"s/cmpi slt/cmpi ult/", "s/cmpi sge/cmpi sgt/"},
  }));
  REQUIRE(run(fuzzWith(first) + "--out first") == 1);
  CHECK(run(fuzzWith(first) + "--known first") == 0);
  CHECK(run(fuzzWith(first + ";" + second) + "--known first") == 1);
  CHECK_THAT(output, contains("known: "));
  CHECK(run(fuzzWith(second) + "--known first") == 1);
  CHECK_THAT(output, !contains("known: "));
}

TEST_CASE_METHOD(Terminal,
                 "a fault that comes over the file of a known one is new") {
  REQUIRE(run("cat >a.mlir; assay reduce a.mlir --opt 'sed s/maxsi/maxui/' "
              ">known.mlir",
              "func.func @f(%a: i8, %b: i8) -> i8 { %r = arith.maxsi %a, %b : "
              "i8 return %r : i8 }") == 0);
  std::string check = "assay check a.mlir --known known.mlir --opt ";
  CHECK(run(check + "'sed s/maxsi/maxui/'") == 0);
  CHECK(run(check + "'sed s/maxsi/subi/'") == 1);
  CHECK(run(check + "'grep -q maxsi && kill -SEGV $$'") == 1);
  CHECK(run("sed -i '1a // EXPECT: pass' known.mlir; " + check +
            "'sed s/maxsi/maxui/'") == 1);
}

static const std::string roundTrip =
    R"("$corpus"/upstream/canonicalize-index-cast-round-trip.mlir)";

TEST_CASE_METHOD(Terminal, "a finding names the pattern to blame") {
  CHECK(run("assay check --json " + roundTrip) == 1);
  CHECK_THAT(output, contains(R"("pattern":"IndexCastOfIndexCast")"));
  CHECK(run("assay reduce " + roundTrip) == 0);
  CHECK_THAT(output, contains("// PATTERN: IndexCastOfIndexCast\n"));
  CHECK(run("assay fuzz --jobs 1 --cases 20 --pipeline canonicalize --seeds " +
            roundTrip) == 1);
  CHECK_THAT(output, contains("pattern:  IndexCastOfIndexCast"));
}

TEST_CASE_METHOD(Terminal, "a conversion is not blamed for a faulty fold") {
  // On the greedy driver, the fold of the load would hide that of the casts.
  std::string casts = R"(
    func.func @main(%m: memref<i32>) -> i32 {
      %any = memref.cast %m : memref<i32> to memref<*xi32>
      %row = memref.cast %any : memref<*xi32> to memref<1xi32>
      %r = affine.load %row[0] : memref<1xi32>
      return %r : i32
    })";
  CHECK(run("assay check - --pipeline arith-expand", casts) == 1);
  CHECK_THAT(output, contains("pattern:  folding"));
}

TEST_CASE_METHOD(Terminal, "a faulty fold is one cause under every pass") {
  std::string fold =
      R"("$corpus"/upstream/canonicalize-complex-div-by-one.mlir)";
  CHECK(run("assay check " + fold +
            " --pipeline linalg-fuse-elementwise-ops") == 1);
  CHECK_THAT(output, contains("pattern:  folding"));
  CHECK(run("assay check " + fold +
            " --pipeline linalg-fuse-elementwise-ops --known " + fold) == 0);
  CHECK(run("assay check " + roundTrip + " --known " + fold) == 1);
}

TEST_CASE_METHOD(Terminal,
                 "a stock fold fails only a campaign that is about folding") {
  std::string campaign = "assay fuzz --jobs 1 --without programs --enable "
                         "complex.log --cases 200 --pipeline ";
  CHECK(run(campaign + "linalg-fuse-elementwise-ops") == 0);
  CHECK_THAT(output, contains("a fold is at fault"));
  CHECK(run(campaign + "canonicalize") == 1);
}

TEST_CASE_METHOD(Terminal,
                 "a known finding that has been cut short is an error") {
  for (std::string cut : {"head -n 3 ", "head -n 9 ", "head -c -30 "}) {
    CHECK(run(cut + roundTrip + " >cut.mlir; assay check " + roundTrip +
              " --known cut.mlir") == 2);
    CHECK_THAT(output, contains("cut.mlir"));
  }
}

TEST_CASE_METHOD(Terminal, "a broken tool fixes nothing") {
  REQUIRE(run("echo 'sed s/maxsi/maxui/' >tool; assay reduce - --opt 'sh tool' "
              ">a.mlir &&"
              "assay keep a.mlir --opt 'sh tool' --corpus known",
              "func.func @f(%a: i8, %b: i8) -> i8 { %r = arith.maxsi %a, %b : "
              "i8 return %r : i8 }") == 0);
  std::string fuzz =
      "assay fuzz --jobs 1 --cases 5 --opt 'sh tool' --known known";
  for (std::string broken : {"exit 1", "echo rubbish"}) {
    CHECK(run("echo '" + broken +
              "' >tool; assay replay known --opt 'sh tool'") == 3);
    CHECK(run(fuzz) == 3);
    CHECK_THAT(output, !contains("fixed:"));
  }
  CHECK(run("echo cat >tool; " + fuzz) == 0);
  CHECK_THAT(output, contains("fixed: known/a.mlir"));
}

TEST_CASE_METHOD(Terminal, "findings of format 1 count as known") {
  std::string stored =
      R"("$corpus"/../props/Released/stored/campaigns/shard-1/findings)";
  run("assay fuzz --jobs 1 --pipeline 'affine-loop-tile{tile-size=2}' --cases "
      "30 --seeds " +
      stored + " --known " + stored);
  CHECK_THAT(output, contains("known: "));
}

// A sanitizer changes what some of these faults do, and makes this very slow.
#if !LLVM_ADDRESS_SANITIZER_BUILD
TEST_CASE("no stock fault of the corpus is taken for another") {
  Environment environment = Environment::of(registry());
  FailureReducer reducer(environment, {.attempts = 2500});
  Diagnoser diagnoser(environment);
  struct Diagnosed {
    std::string file;
    Cause stored, reduced;
    Traits traits;
  };
  std::vector<Diagnosed> all;
  for (Finding &finding : llvm::cantFail(readKnownFindings(
           {ASSAY_SOURCE_DIR "/corpus/upstream"}, environment))) {
    // These take seconds each, or fail in no one way.
    if (finding.outcome.kind == Kind::Hang || !reducer.reproduce(finding) ||
        finding.isFlaky())
      continue;
    reducer.isolatePass(finding);
    Cause stored = diagnoser.diagnose(finding);
    const Failure original = finding;
    reducer.reduce(finding);
    all.push_back({finding.file,
                   stored,
                   diagnoser.diagnose(finding),
                   {original, finding, environment}});
  }
  REQUIRE(all.size() > 100);
  std::string confused;
  for (const Diagnosed &known : all)
    for (const Diagnosed &other : all)
      if (&known != &other && known.traits.fits(other.traits) &&
          (known.stored.explains(other.reduced) ||
           known.reduced.explains(other.reduced)))
        confused += known.file + " hides " + other.file + "\n  " +
                    known.reduced.key() + "\n  " + other.reduced.key() + "\n";
  INFO(confused);
  CHECK(confused.empty());
}
#endif
