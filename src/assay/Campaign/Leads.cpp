#include "assay/Campaign/Leads.h"

#include "assay/Generator/KernelRules.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

Leads::Leads(ArrayRef<std::string> names) {
  for (StringRef op : names) {
    if (!ops.insert(op).second)
      continue;
    std::string word = op.split('.').second.lower();
    std::erase_if(word, [](char letter) { return !isAlnum(letter); });
    opsByWord[word].push_back(op.str());
  }
}

/// The words of a C++ name, in lower case. Each capital starts one.
static std::vector<std::string> wordsOf(StringRef name) {
  std::vector<std::string> words(1);
  for (char letter : name) {
    if (isUpper(letter) || !isAlnum(letter))
      words.emplace_back();
    if (isAlnum(letter))
      words.back() += toLower(letter);
  }
  std::erase(words, "");
  return words;
}

std::vector<std::string> Leads::opsMentionedIn(StringRef pattern,
                                               StringRef root) const {
  auto isOfRootsDialect = [&](StringRef op) {
    return dialectOf(op) == dialectOf(root);
  };
  std::vector<std::string> words = wordsOf(pattern), mentioned;
  for (size_t first = 0; first < words.size(); ++first) {
    std::string phrase;
    for (const std::string &word : drop_begin(words, first)) {
      phrase += word;
      std::vector<std::string> namesakes = opsByWord.lookup(phrase);
      if (any_of(namesakes, isOfRootsDialect))
        std::erase_if(namesakes, std::not_fn(isOfRootsDialect));
      append_range(mentioned, namesakes);
    }
  }
  std::erase(mentioned, root);
  return mentioned;
}

void Leads::learn(const PatternUse &pattern) {
  bool isNew = seen.insert(pattern.name).second;
  if (pattern.fired)
    std::erase_if(
        open, [&](const Lead &lead) { return lead.pattern == pattern.name; });
  else if (isNew && ops.contains(pattern.root))
    open.push_back({pattern.name, pattern.root,
                    opsMentionedIn(pattern.name, pattern.root)});
}

const Lead *Leads::pick(Dice &dice) const {
  return open.empty() ? nullptr : &open[dice.below(open.size())];
}

} // namespace assay
