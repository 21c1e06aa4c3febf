#include "assay/Targets/Targets.h"
#include "props/Support/TargetProperty.h"
#include "props/Support/Testing.h"

using namespace assay;
using namespace assay::test;

TEST_CASE("generated programs keep the dps invariants") {
  checkTarget(dpsTarget(), 700, 0.9, 0.8);
}

TEST_CASE("the dps invariants notice a wrong output") {
  const char *before = R"(
func.func @f(%t: tensor<2xi8>) -> (tensor<2xi8> {x.r}) {
  return %t : tensor<2xi8>
})";
  auto broken = [&](const char *after) {
    return listBrokenInvariants(dpsTarget(), "assay-dps-wrap", before, after);
  };
  CHECK_THAT(broken(before), contains("split-or-declined"));

  std::string unfilled = broken(R"(
func.func @core(%t: tensor<2xi8>, %out: memref<2xi8>) -> tensor<2xi8> {
  return %t : tensor<2xi8>
}
func.func @f(%t: tensor<2xi8>) -> memref<2xi8> attributes {assay.dps} {
  %out = memref.alloc() : memref<2xi8>
  %r = call @core(%t, %out) : (tensor<2xi8>, memref<2xi8>) -> tensor<2xi8>
  return %out : memref<2xi8>
})");
  for (const char *name :
       {"second-run-changes-nothing", "no-core-returns-a-tensor",
        "signatures-as-predicted", "attributes-follow-results"})
    CHECK_THAT(unfilled, contains(name));
}

TEST_CASE("a false restrict shows after bufferization") {
  const char *before = R"(
func.func @f(%x: i8, %y: i8) -> (tensor<i8>, tensor<i8>) {
  %e = tensor.empty() : tensor<i8>
  %a = linalg.fill ins(%x : i8) outs(%e : tensor<i8>) -> tensor<i8>
  %b = tensor.insert %y into %a[] : tensor<i8>
  return %b, %a : tensor<i8>, tensor<i8>
})";
  auto broken = [&](const std::string &after) {
    return listBrokenInvariants(dpsTarget(), "assay-dps-wrap", before, after);
  };
  std::string after = transform(before, "assay-dps-wrap").text;
  CHECK(broken(after).empty());
  after.insert(after.find("writable"), "restrict ");
  CHECK_THAT(broken(after),
             contains("right-after-bufferization") && contains("hooks-agree"));
}
