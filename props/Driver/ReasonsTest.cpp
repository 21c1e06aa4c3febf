// Decisions rest on typed reasons, and never on the wording of a message.

#include "assay/Campaign/Finding.h"
#include "assay/Check/FailureSignature.h"
#include "assay/Check/Oracle.h"
#include "assay/Execute/CrashReport.h"
#include "assay/Support/Files.h"
#include "props/Support/Testing.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

#include <csignal>

using namespace assay;
using namespace assay::test;

static Outcome compareBodies(const std::string &before,
                             const std::string &after) {
  auto module = [](const std::string &body) {
    return parse(
        "func.func @f(%a: i8) -> i8 {\n%m = memref.alloc() : memref<2xi8>\n" +
        body + "\n}");
  };
  CheckOptions options;
  options.fuel = 100'000;
  return oracle().compare(*module(before), *module(after), options);
}

static const std::string frees = "memref.dealloc %m : memref<2xi8>\n",
                         returns = "return %a : i8",
                         spins = "cf.br ^again\n^again: cf.br ^again",
                         recurses =
                             "%r = call @f(%a) : (i8) -> i8\nreturn %r : i8";

/// One of each reason.
static std::vector<Outcome> drawFindings() {
  std::vector<Outcome> findings;
  for (const std::string &after :
       {returns, frees + frees + returns, frees + spins,
        frees + "%r = arith.addi %a, %a : i8\nreturn %r : i8",
        frees + "%i = arith.constant 0 : index\n%r = memref.load %m[%i] : "
                "memref<2xi8>\nreturn %r : i8"})
    findings.push_back(compareBodies(frees + returns, after));
  findings.push_back(describeCrash(SIGSEGV, ""));
  findings.push_back(describeCrash(SIGABRT, "LLVM ERROR: no such thing\n"));
  return findings;
}

static Outcome reworded(Outcome outcome) {
  outcome.reason = outcome.expected = outcome.actual =
      "recursion: the original is out of fuel";
  return outcome;
}

static Outcome readBack(const std::string &text) {
  llvm::SmallString<128> path;
  REQUIRE_FALSE(llvm::sys::fs::createTemporaryFile("assay", "mlir", path));
  llvm::FileRemover remover(path);
  llvm::cantFail(writeFileAtomically(path, text));
  return llvm::cantFail(readCase(path, Environment::of(registry())))
      .finding.outcome;
}

TEST_CASE("rewording a finding keeps its signature, in a file too") {
  std::set<FailureSignature> distinct;
  std::vector<Outcome> findings = drawFindings();
  for (const Outcome &outcome : findings) {
    INFO(outcome.describe());
    REQUIRE(outcome.isFinding());
    Finding finding{{"module {}\n", {"cse"}, reworded(outcome)}};
    Outcome stored = readBack(finding.print(Environment::of(registry())));
    CHECK(FailureSignature(stored) == FailureSignature(outcome));
    distinct.emplace(stored);
  }
  CHECK(distinct.size() == findings.size());
}

TEST_CASE("whether the original is at fault does not depend on the wording") {
  for (const std::string &original :
       {frees + frees + returns, spins, recurses}) {
    Outcome outcome = compareBodies(original, returns);
    outcome.reason = "anything";
    CHECK(outcome.isOriginalAtFault());
  }
  CHECK_FALSE(
      reworded(compareBodies("\"my.op\"() : () -> ()\n" + returns, returns))
          .isOriginalAtFault());
}

TEST_CASE("a finding that was stored in words alone has the same signature") {
  auto signatureOf = [](const std::string &kind, const std::string &reason) {
    return FailureSignature(readBack(
        "// KIND: " + kind + "\n// REASON: " + reason + "\nmodule {}\n"));
  };
  std::vector<FailureSignature> stored = {
      signatureOf("leak", "@f: a buffer is no longer freed"),
      signatureOf("undefined-behavior", "@f: double free"),
      signatureOf("hang", "@f: the transformed program does not end"),
      signatureOf("wrong-result", "@f: result 0 differs"),
      signatureOf("undefined-behavior", "@f: use after free"),
      signatureOf("crash", "SIGBUS"),
      signatureOf("crash", "SIGABRT: LLVM ERROR: no such thing")};
  for (auto [old, now] : llvm::zip_equal(stored, drawFindings()))
    CHECK(old == FailureSignature(now));
}
