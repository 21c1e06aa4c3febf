#include "fuzz/Harness/ChoiceMutator.h"
#include "assay/Execute/CaseBytes.h"
#include "props/Support/Catch.h"

#include <algorithm>
#include <numeric>

using assay::pipelineBytes;
using assay::fuzz::ChoiceMutator;

static constexpr size_t head = pipelineBytes + 60, length = 200;

/// No two of the first `length` are equal, so a shift changes every one.
static std::vector<uint8_t> countingBytes(size_t room) {
  std::vector<uint8_t> bytes(room);
  std::iota(bytes.begin(), bytes.end(), 1);
  return bytes;
}

TEST_CASE("a mutation shifts no feature") {
  const std::vector<uint8_t> original = countingBytes(1024);
  unsigned keptFeatures = 0, changed = 0;
  for (unsigned seed = 1; seed <= 1000; ++seed) {
    std::vector<uint8_t> bytes = original;
    size_t size = ChoiceMutator(head, seed * 7919).mutate(bytes, length);
    REQUIRE(size >= head);
    size_t moved = 0;
    for (size_t i = pipelineBytes; i < head; ++i)
      moved += bytes[i] != original[i];
    keptFeatures += moved <= 1;
    changed += size != length || bytes != original;
  }
  // Three in eleven are drawn afresh.
  CHECK(keptFeatures > 690);
  CHECK(changed > 980);
}

TEST_CASE("a crossing keeps the head of the first") {
  const std::vector<uint8_t> first = countingBytes(length), second(length, 0);
  std::vector<uint8_t> child(1024, 1);
  size_t size =
      ChoiceMutator(head, GENERATE(range(1U, 20U))).cross(first, second, child);
  CHECK(std::equal(first.begin(), first.begin() + head, child.begin()));
  CHECK(child[size - 1] == 0);
}

TEST_CASE("a mutation stays within its room") {
  size_t room = GENERATE(size_t{1}, head, head + 1);
  for (unsigned seed = 1; seed <= 100; ++seed) {
    std::vector<uint8_t> bytes(room), child(room);
    ChoiceMutator mutator(head, seed * 7919);
    CHECK(mutator.mutate(bytes, seed % 2 ? room : 0) <= room);
    CHECK(mutator.cross(bytes, {}, child) <= room);
  }
}
