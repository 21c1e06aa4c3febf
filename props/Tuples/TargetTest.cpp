#include "assay/Targets/Targets.h"
#include "props/Support/TargetProperty.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("generated programs keep the tuples invariants") {
  // An oddity with unknown ops may stand alone, and then only invariants judge.
  checkTarget(tuplesTarget(), 700, 0.85, 0.8);
}

TEST_CASE("the tuples invariants notice a wrong output") {
  const char *before = "func.func private @f(tuple<tuple<i8>, f32>)";
  auto broken = [&](const char *after) {
    return listBrokenInvariants(tuplesTarget(), "assay-flatten-tuples", before,
                                after);
  };
  CHECK(broken("func.func private @f(i8, f32)").empty());
  CHECK_THAT(broken(before), contains("no-tuple-is-left"));
  std::string breadthFirst = broken("func.func private @f(f32, i8)");
  CHECK_THAT(breadthFirst, contains("leaves-are-depth-first"));
  CHECK_THAT(breadthFirst, contains("retuple-round-trips"));
}

TEST_CASE(
    "an attribute excuses a kept tuple only if a leaf would misplace it") {
  auto broken = [](const std::string &arguments) {
    std::string kept = "func.func @f(" + arguments + ") { return }";
    return listBrokenInvariants(tuplesTarget(), "assay-flatten-tuples", kept,
                                kept);
  };
  CHECK_THAT(broken("%r: !llvm.ptr {llvm.sret = i8}, %t: tuple<i8, i8>"),
             contains("fires-where-promised"));
  CHECK_THAT(broken("%t: tuple<i8, i8>, %r: !llvm.ptr {llvm.sret = i8}"),
             !contains("fires-where-promised"));
}
