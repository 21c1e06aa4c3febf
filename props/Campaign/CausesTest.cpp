// Grouping findings, whole and in shards.

#include "assay/Campaign/Causes.h"
#include "props/Support/Testing.h"

using namespace assay;

static const Outcome wrong = {.verdict = Verdict::Finding,
                              .kind = Kind::WrongResult,
                              .pass = "a",
                              .why = {Reason::Differs}};

/// The cause of a failure whose rewrite has a label for each bit of `labels`.
static Cause causeWith(unsigned labels, uint64_t index = 0) {
  Variant variant{.firstCase = index};
  for (unsigned bit = 0; labels >> bit != 0; ++bit)
    if (labels >> bit & 1)
      variant.ops.insert(std::to_string(bit));
  return {wrong, variant};
}

static Causes groupShard(const std::vector<unsigned> &cases, size_t shard,
                         size_t shards) {
  Causes causes;
  for (size_t index = shard; index < cases.size(); index += shards) {
    Finding failure;
    failure.file = std::to_string(index);
    causes.add(causeWith(cases[index], index), failure).countCases(1);
  }
  return causes;
}

static std::string describe(const Causes &causes) {
  std::string text;
  for (const Finding &finding : causes.counted())
    text += finding.file + "x" + std::to_string(finding.count) + " ";
  return text;
}

TEST_CASE("a failure joins the earliest whose rewrite is part of its own") {
  CHECK(describe(groupShard({0b001, 0b010, 0b011, 0b110, 0b100}, 0, 1)) ==
        "0x2 1x2 4x1 ");
}

TEST_CASE("an empty rewrite explains no other") {
  CHECK(describe(groupShard({0, 0b01, 0, 0b10}, 0, 1)) == "0x2 1x1 3x1 ");
}

TEST_CASE("a pattern is one cause under any pass, but not for a crash too") {
  Outcome elsewhere = wrong, crash = wrong;
  elsewhere.pass = "b";
  crash.kind = Kind::Crash;
  Cause pattern(wrong, {.ops = {"-x"}, .pattern = "P"});
  CHECK(pattern.explains({elsewhere, {.ops = {"-y"}, .pattern = "P"}}));
  CHECK_FALSE(pattern.explains({crash, {.ops = {"-x"}, .pattern = "P"}}));
  CHECK_FALSE(pattern.explains({wrong, {.ops = {"-x"}, .pattern = "Q"}}));
  CHECK_FALSE(pattern.explains({wrong, {.ops = {"-x"}}}));
  CHECK_FALSE(
      Cause(wrong, {.ops = {"-x"}}).explains({elsewhere, {.ops = {"-x"}}}));
}

static Outcome invalid(const std::string &op, const std::string &complaint) {
  return {.verdict = Verdict::Finding,
          .kind = Kind::InvalidIR,
          .reason = "'" + op + "' op " + complaint,
          .pass = "a",
          .why = {Reason::FailsToVerify, "op " + complaint}};
}

TEST_CASE("which bystander a new value upsets is an accident") {
  Variant replaces{.ops = {"-x.old", "+x.new"}};
  Cause first(invalid("x.user", "wants one type"), replaces);
  CHECK(first.explains({invalid("x.other", "wants another"), replaces}));
  CHECK_FALSE(first.explains({invalid("x.new", "wants another"), replaces}));
}

TEST_CASE("a failure is told by how the IR was broken before any pattern") {
  Outcome crash = wrong;
  crash.kind = Kind::Crash;
  Cause plain(invalid("x.new", "is wrong"), {.ops = {"+x.new"}});
  CHECK_FALSE(plain.explains({crash, {.ops = {"+x.new"}}}));
  CHECK(plain.explains({crash,
                        {.ops = {"+x.new"},
                         .earlierKind = Kind::InvalidIR,
                         .earlierReason = plain.signature.reason}}));
}

TEST_CASE("whatever trips over a dangling use has one cause in a pass") {
  Outcome crash = wrong;
  crash.kind = Kind::Crash;
  Cause known(crash, {.ops = {"x"}, .stack = "x::AOp::verify\nrun"});
  Variant other{.ops = {"y"}, .stack = "print\ny::BOp::verifyInvariants"};
  CHECK(known.probablyExplains({crash, other}));
  CHECK_FALSE(known.probablyExplains({crash, {.ops = {"y"}, .stack = "f\ng"}}));
  crash.pass = "b";
  CHECK_FALSE(known.probablyExplains({crash, other}));
}

TEST_CASE("a pass that takes its arguments to be distinct has one fault") {
  Cause known(wrong, {.ops = {"-x"}, .needsAliasing = true});
  CHECK(
      known.probablyExplains({wrong, {.ops = {"+y"}, .needsAliasing = true}}));
  CHECK_FALSE(known.probablyExplains({wrong, {.ops = {"+y"}}}));
}

TEST_CASE("like rewrites that overlook the same thing have one cause") {
  Cause known(wrong, {.ops = {"-x", "+y", "beside a call"}});
  CHECK(known.probablyExplains({wrong, {.ops = {"-x", "beside a call"}}}));
  CHECK_FALSE(
      known.probablyExplains({wrong, {.ops = {"-z", "beside a call"}}}));
  CHECK_FALSE(known.probablyExplains({wrong, {.ops = {"-x"}}}));
  CHECK_FALSE(
      known.probablyExplains({wrong, {.ops = {"-x", "beside an alias"}}}));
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
      merged.add({wrong, variant}, finding).countCases(variant.count);
    RC_ASSERT(describe(merged) == describe(groupShard(cases, 0, 1)));
  });
}
