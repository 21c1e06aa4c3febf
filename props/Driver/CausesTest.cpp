// Grouping findings, whole and in shards.

#include "assay/Campaign/Causes.h"
#include "props/Support/Testing.h"

using namespace assay;

/// A reduced failure with an op for each bit of `ops`.
static Finding failureWith(unsigned ops, uint64_t index) {
  Finding failure;
  failure.outcome = Outcome::finding(Kind::WrongResult, "result 0 differs");
  failure.file = std::to_string(index);
  for (unsigned bit = 0; ops >> bit != 0; ++bit)
    if (ops >> bit & 1)
      failure.ops.insert(std::to_string(bit));
  return failure;
}

static Causes groupShard(const std::vector<unsigned> &cases, size_t shard,
                         size_t shards) {
  Causes causes;
  for (size_t index = shard; index < cases.size(); index += shards) {
    Finding failure = failureWith(cases[index], index);
    Variant variant = variantOf(failure, index);
    variant.attracts = !failure.ops.empty();
    causes.add(variant, failure).countCases(1);
  }
  return causes;
}

static std::string describe(const Causes &causes) {
  std::string text;
  for (const Finding &finding : causes.counted())
    text += finding.file + "x" + std::to_string(finding.count) + " ";
  return text;
}

TEST_CASE(
    "failures join the earliest whose ops include theirs, or the reverse") {
  CHECK(describe(groupShard({0b001, 0b010, 0b011, 0b110, 0b100}, 0, 1)) ==
        "0x2 1x3 ");
}

TEST_CASE("a variant that does not attract ties no causes together") {
  CHECK(describe(groupShard({0b01, 0, 0b10, 0}, 0, 1)) == "0x3 2x1 ");
}

TEST_CASE("grouping the variants of shards equals grouping all failures") {
  test::checkProperty("any number of shards", [] {
    auto cases = *rc::gen::container<std::vector<unsigned>>(
        rc::gen::resize(100, rc::gen::inRange(0U, 256U)));
    size_t shards = *rc::gen::inRange(2U, 9U);
    std::map<uint64_t, std::pair<Variant, Finding>> byFirstCase;
    for (size_t shard = 0; shard < shards; ++shard)
      for (const Finding &finding : groupShard(cases, shard, shards).counted())
        for (const Variant &variant : finding.variants)
          byFirstCase[variant.firstCase] = {variant, finding};
    Causes merged;
    for (const auto &[variant, finding] : llvm::make_second_range(byFirstCase))
      merged.add(variant, finding).countCases(variant.count);
    RC_ASSERT(describe(merged) == describe(groupShard(cases, 0, 1)));
  });
}
