#include "assay/Targets/Targets.h"
#include "props/Support/TargetProperty.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("generated programs keep the signature invariants") {
  checkTarget(signatureTarget(), 1000, 0.9, 0.75);
}

static constexpr const char *repeated = R"(
func.func private @f(%a: i8, %b: i8, %c: i8 {x.c}) -> i8 {
  return %a : i8
}
func.func @main(%x: i8, %y: i8) -> i8 {
  %r = call @f(%x, %x, %y) : (i8, i8, i8) -> i8
  return %r : i8
})";

TEST_CASE("the signature invariants notice a pass that does nothing") {
  auto broken = [](const char *pipeline) {
    return listBrokenInvariants(signatureTarget(), pipeline, repeated,
                                repeated);
  };
  CHECK_THAT(broken("assay-dedup-args"), contains("nothing-mergeable-is-left"));
  std::string swap = broken("assay-remap-signature{function=f args=2,1,0}");
  for (const char *name : {"all-agrees-with-the-map", "inverse-restores",
                           "maps-compose", "pieces-agree"})
    CHECK_THAT(swap, contains(name));
  CHECK_THAT(broken("assay-remap-signature{function=f args=0,2,2}"),
             contains("bad-map-is-named"));
}

TEST_CASE("the signature invariants notice a merge of exclusive arguments") {
  CHECK_THAT(
      listBrokenInvariants(
          signatureTarget(), "assay-remap-signature{function=f args=0,0}",
          "func.func private @f(%a: !llvm.ptr {llvm.noalias}, "
          "%b: !llvm.ptr {llvm.noalias}) { return }",
          "func.func private @f(%a: !llvm.ptr {llvm.noalias}) { return }"),
      contains("exclusive-arguments-stay-apart"));
}

TEST_CASE("a dedup of an entry point is compared") {
  auto module = parse(R"(
func.func @f(%unused: i8, %a: i8, %b: i8) -> (i8, i8, i8) {
  return %b, %a, %b : i8, i8, i8
})");
  registerTargets();
  Outcome outcome = checkCase(
      {{std::move(module)}, "assay-dedup-args{public=true unused=true}"});
  INFO(outcome.describe());
  CHECK(outcome.verdict == Verdict::Pass);
  CHECK(outcome.changed);
}

TEST_CASE("a remap of a public function in an inner module is compared") {
  auto module = parse(R"(
module {
  module @inner {
    func.func @f(%a: i8, %b: i8) -> i8 {
      return %a : i8
    }
  }
})");
  registerTargets();
  Outcome outcome = checkCase({{std::move(module)},
                               "assay-remap-signature{function=inner::f "
                               "args=1,0}"});
  INFO(outcome.describe());
  CHECK(outcome.verdict == Verdict::Pass);
}

TEST_CASE("output that LLVM rejects is noticed") {
  CHECK_THAT(
      listBrokenInvariants(signatureTarget(),
                           "assay-remap-signature{function=f args=2,0,1}",
                           "llvm.func @f(%r: !llvm.ptr {llvm.sret = i8}, %a: "
                           "i8, %b: i8) { llvm.return }",
                           "llvm.func @f(%a: i8, %b: i8, %r: !llvm.ptr "
                           "{llvm.sret = i8}) { llvm.return }"),
      contains("stays-valid-for-llvm"));
}

TEST_CASE("output on which LLVM's translation crashes is noticed") {
  auto giving = [](const std::string &type) {
    return R"(llvm.func @f(%a: i32, %b: i32) {
      %r = "llvm.intr.ssub.with.overflow"(%a, %a) : (i32, i32) -> )" +
           type + "\nllvm.return }";
  };
  CHECK_THAT(listBrokenInvariants(signatureTarget(),
                                  "assay-remap-signature{function=f args=1,0}",
                                  giving("!llvm.struct<(i32, i1)>"),
                                  giving("i32")),
             contains("stays-valid-for-llvm"));
}
