// Taking the text of a pipeline apart.

#include "assay/Check/Pipeline.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

/// Splits at `separator` wherever it is outside brackets and quotes.
static std::vector<std::string> splitOutside(StringRef text, char separator) {
  std::vector<std::string> parts(1);
  int depth = 0;
  char quote = 0;
  for (char c : text) {
    if (quote)
      quote = c == quote ? 0 : quote;
    else if (c == '"' || c == '\'')
      quote = c;
    else
      depth += (c == '(' || c == '{') - (c == ')' || c == '}');
    if (c == separator && !depth && !quote)
      parts.emplace_back();
    else
      parts.back() += c;
  }
  for (std::string &part : parts)
    part = StringRef(part).trim().str();
  std::erase(parts, "");
  return parts;
}

static void splitNested(StringRef text, const std::string &opening,
                        size_t depth, std::vector<std::string> &elements) {
  constexpr size_t deepest = 32;
  for (StringRef part : splitOutside(text, ',')) {
    size_t bracket = part.find_first_of("({");
    if (bracket == StringRef::npos || part[bracket] != '(' ||
        !part.ends_with(")") || depth == deepest)
      elements.push_back(opening + part.str() + std::string(depth, ')'));
    else
      splitNested(part.slice(bracket + 1, part.size() - 1),
                  opening + part.take_front(bracket).trim().str() + "(",
                  depth + 1, elements);
  }
}

std::vector<std::string> splitPipeline(StringRef text) {
  std::vector<std::string> elements;
  text = text.trim();
  if (splitOutside(text, ',').size() == 1 && text.ends_with(")") &&
      text.consume_front("builtin.module("))
    text = text.drop_back();
  splitNested(text, "", 0, elements);
  return elements;
}

PassText::PassText(StringRef element) {
  StringRef head = element.take_until([](char c) { return c == '{'; });
  opening = head.take_front(head.rfind('(') + 1);
  closing.assign(llvm::count(opening, '('), ')');
  StringRef pass = element.drop_front(opening.size());
  pass.consume_back(closing);
  auto [passName, rest] = pass.split('{');
  name = passName.trim();
  rest.consume_back("}");
  options = splitOutside(rest, ' ');
}

std::optional<std::string> PassText::option(StringRef key) const {
  for (StringRef given : options)
    if (auto [givenKey, value] = given.split('='); givenKey == key)
      return given.contains('=') ? value.trim("{}\"'").str() : "true";
  return std::nullopt;
}

std::string PassText::str() const {
  return opening + name +
         (options.empty() ? "" : "{" + llvm::join(options, " ") + "}") +
         closing;
}

std::vector<std::string> passNamesOf(StringRef pipeline) {
  std::vector<std::string> names = splitPipeline(pipeline);
  for (std::string &element : names)
    element = PassText(element).name;
  return names;
}

} // namespace assay
