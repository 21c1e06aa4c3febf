#include "assay/Campaign/Origins.h"

#include "assay/Generator/KernelRules.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace assay {

/// How many cases a running mean goes back.
static constexpr uint64_t memory = 32;

static SmallVector<StringRef> wordsOf(StringRef text) {
  SmallVector<StringRef> words;
  while (!(text = text.drop_until(isAlnum)).empty()) {
    words.push_back(text.take_while(isAlnum));
    text = text.drop_while(isAlnum);
  }
  return words;
}

/// For each word of `subject`, the positions of the ops that have it. If it
/// names a dialect, the ops of others do not count.
static std::vector<std::vector<size_t>> opsNamedIn(StringRef subject,
                                                   ArrayRef<std::string> ops) {
  SmallVector<StringRef> said = wordsOf(subject);
  auto isOfNamedDialect = [&](StringRef op) {
    return is_contained(said, dialectOf(op));
  };
  bool namesDialect = any_of(ops, isOfNamedDialect);
  MapVector<StringRef, std::vector<size_t>> byWord;
  for (auto [position, op] : enumerate(ops))
    for (StringRef word : wordsOf(op))
      if (is_contained(said, word) && (!namesDialect || isOfNamedDialect(op)))
        byWord[word].push_back(position);
  auto lists = make_second_range(byWord);
  return {lists.begin(), lists.end()};
}

Origins::Origins(size_t count) : all(count), dialects(1) {}

Origins::Origins(ArrayRef<std::string> ops, StringRef subject)
    : named(opsNamedIn(subject, ops)) {
  StringMap<size_t> positions;
  for (StringRef op : ops)
    all.push_back(
        {positions.try_emplace(dialectOf(op), positions.size()).first->second});
  dialects.resize(positions.size());
}

// A subject that acts on one op of a dialect is likely to act on others, in
// forms that their first few cases did not have.
double Origins::promiseOf(const Origin &origin) const {
  double worthOfDialect = origin.isBarren() ? 0 : 4;
  const Dialect &dialect = dialects[origin.dialect];
  double own = std::min(origin.cases, memory);
  return (own * origin.reward +
          worthOfDialect * dialect.reward / std::max(dialect.tried, 1.0)) /
         (own + worthOfDialect);
}

size_t Origins::pick(uint64_t index, uint64_t seed, Dice &dice) const {
  double total = 0;
  for (const Origin &origin : all)
    total += promiseOf(origin);
  // Until each has had a few turns, more is to be had from the untried.
  bool isWarm = cases > 4 * all.size();
  if (total > 0 && dice.percent(isWarm ? 65 : 30)) {
    double lot = dice.fraction() * total;
    for (auto [position, origin] : enumerate(all)) {
      lot -= promiseOf(origin);
      if (lot < 0)
        return position;
    }
  }
  // Each in turn, scattered, and in each round shifted against the shards.
  constexpr uint64_t prime = 1'000'003;
  size_t picked = (index * prime + index / all.size() + seed) % all.size();
  // A name may also speak of what the subject makes, or of nothing.
  if (!named.empty() && dice.percent(isWarm && total > 0 ? 25 : 50)) {
    const std::vector<size_t> &ops = named[dice.below(named.size())];
    picked = ops[dice.below(ops.size())];
  }
  while (all[picked].isBarren() && dice.percent(85))
    picked = dice.below(all.size());
  return picked;
}

void Origins::learn(size_t position, bool isJudged, double reward) {
  Origin &origin = all[position];
  Dialect &dialect = dialects[origin.dialect];
  ++cases;
  origin.judged += isJudged;
  dialect.tried += origin.cases == 0;
  double step = (reward - origin.reward) / std::min(++origin.cases, memory);
  origin.reward += step;
  dialect.reward += step;
}

} // namespace assay
