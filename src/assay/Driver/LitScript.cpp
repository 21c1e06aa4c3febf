#include "assay/Driver/LitScript.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace assay {

namespace {
struct Definition {
  /// With its `%{` and `}`.
  std::string name, value;
};
} // namespace

/// The latest definition first, so that it may use the earlier ones.
static std::string expand(std::string text, ArrayRef<Definition> definitions) {
  // Each definition can double the text. What stays unexpanded is refused
  // later.
  constexpr size_t longest = 1 << 16;
  for (const Definition &definition : reverse(definitions))
    if (text.size() +
            StringRef(text).count(definition.name) * definition.value.size() <
        longest)
      text = join(split(text, definition.name), definition.value);
  return text;
}

static void define(StringRef assignment, std::vector<Definition> &definitions) {
  auto [name, value] = assignment.split('=');
  Definition fresh{name.trim().str(), value.trim().str()};
  if (!fresh.name.starts_with("%"))
    return;
  auto old = find_if(definitions, [&](const Definition &other) {
    return other.name == fresh.name;
  });
  if (old == definitions.end())
    definitions.push_back(std::move(fresh));
  else
    *old = std::move(fresh);
}

/// The operator that `text` starts with, or nothing.
static StringRef leadingOperator(StringRef text, bool startsWord) {
  for (StringRef known : {"2>&1", "1>&2", "2>>", "2>", "1>"})
    if (startsWord && text.starts_with(known))
      return known;
  for (StringRef known :
       {">&2", "&&", "||", "|&", "&>", ">&", ">>", "|", "&", ";", ">", "<"})
    if (text.starts_with(known))
      return known;
  return "";
}

static std::vector<std::string> tokenize(StringRef text) {
  BumpPtrAllocator memory;
  StringSaver saver(memory);
  SmallVector<const char *> tokens;
  cl::TokenizeGNUCommandLine(text, saver, tokens);
  return {tokens.begin(), tokens.end()};
}

/// Adds `words`, which follow the operator `before`.
static void addWords(LitLine &line, StringRef before,
                     ArrayRef<std::string> words) {
  bool isPipe = before == "|" || before == "|&";
  if (isPipe || is_contained({"", "&&", "||", "&", ";"}, before))
    line.push_back({.readsPipe = isPipe});
  else if (!words.empty() && !isDigit(before.back())) {
    const std::string &file = words.consume_front();
    if (before == "<")
      line.back().input = file;
    else if (!before.starts_with("2"))
      line.back().output = file;
  }
  append_range(line.back().words, words);
}

static LitLine parseLine(StringRef text) {
  LitLine line;
  StringRef before;
  size_t start = 0;
  char quote = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    StringRef found = quote ? ""
                            : leadingOperator(text.drop_front(i),
                                              i == 0 || isSpace(text[i - 1]));
    if (!found.empty()) {
      addWords(line, std::exchange(before, found),
               tokenize(text.slice(start, i)));
      start = i + found.size();
      i = start - 1;
    } else if (c == '\\') {
      ++i;
    } else if (c == quote || (!quote && (c == '"' || c == '\''))) {
      quote = quote ? '\0' : c;
    }
  }
  addWords(line, before, tokenize(text.substr(start)));
  return line;
}

std::vector<LitLine> readLitScript(StringRef text) {
  std::vector<LitLine> lines;
  std::vector<Definition> definitions;
  std::string pending;
  for (StringRef line : split(text, '\n')) {
    line = line.trim();
    if (!line.starts_with("//"))
      continue;
    auto [directive, rest] = line.ltrim("/ \t").split(':');
    if (!is_contained({"RUN", "DEFINE", "REDEFINE"}, directive))
      continue;
    bool goesOn = rest.consume_back("\\");
    pending += (rest.trim() + " ").str();
    if (goesOn)
      continue;
    if (directive == "RUN")
      lines.push_back(parseLine(expand(pending, definitions)));
    else
      define(pending, definitions);
    pending.clear();
  }
  return lines;
}

} // namespace assay
