#include "assay/Generator/Choices.h"
#include "props/Support/Testing.h"

#include <numeric>
#include <set>

using namespace assay;

TEST_CASE("past the end every choice is the simplest") {
  const uint8_t bytes[] = {7};
  Choices choices(bytes);
  CHECK(choices.below(5) == 2);
  CHECK(choices.below(1000) == 0);
  CHECK(choices.between(-3, 3) == -3);
  CHECK(choices.oneOf({4, 5, 6}) == 4);
  CHECK_FALSE(choices.chance(100));
  CHECK(choices.consumed() == 1);
}

TEST_CASE("a choice of one or of none reads nothing") {
  const uint8_t bytes[] = {9};
  Choices choices(bytes);
  CHECK(choices.below(0) == 0);
  CHECK(choices.below(1) == 0);
  CHECK(choices.consumed() == 0);
}

TEST_CASE("a chance holds for its share of the bytes") {
  unsigned percent = GENERATE(0, 1, 25, 50, 99, 100);
  std::vector<uint8_t> bytes(256);
  std::iota(bytes.begin(), bytes.end(), 0);
  Choices choices(bytes);
  unsigned hits = 0;
  for (size_t i = 0; i < bytes.size(); ++i)
    hits += choices.chance(percent);
  CHECK(hits == (percent * 255 + 99) / 100);
}

TEST_CASE("choices stay below their bound, and reach all of it") {
  test::checkProperty(
      "below", [](const std::vector<uint8_t> &bytes, unsigned bound) {
        RC_ASSERT(Choices(bytes).below(bound) < std::max(bound, 1u));
      });
  std::vector<uint8_t> bytes = Choices::fromSeed(1);
  Choices choices(bytes);
  std::set<unsigned> seen;
  while (choices.consumed() < bytes.size())
    seen.insert(choices.below(100));
  CHECK(seen.size() == 100);
}

TEST_CASE("each seed and index has bytes of its own") {
  std::set<std::vector<uint8_t>> seen;
  for (uint64_t seed = 0; seed < 20; ++seed)
    for (uint64_t index = 0; index < 20; ++index)
      seen.insert(Choices::fromSeed(seed, index));
  CHECK(seen.size() == 400);
  CHECK(Choices::fromSeed(3, 4) == Choices::fromSeed(3, 4));
}
