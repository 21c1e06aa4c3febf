#include "assay/Support/Header.h"

#include "assay/Support/Files.h"
#include "assay/Support/Formats.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace assay {

/// The key and the value of a comment that is a field.
static std::optional<std::pair<StringRef, StringRef>>
asField(StringRef comment) {
  auto [key, value] = comment.trim().drop_front(2).ltrim().split(':');
  if (key.empty() || !comment.contains(':') ||
      !all_of(key, [](char c) { return isUpper(c) || c == '-'; }))
    return std::nullopt;
  value.consume_front(" ");
  return std::pair(key, value);
}

/// Takes the next line off `text`, if that is a comment or blank.
static std::optional<StringRef> nextComment(StringRef &text) {
  auto [line, rest] = text.split('\n');
  if (text.empty() || !(line.trim().empty() || line.ltrim().starts_with("//")))
    return std::nullopt;
  text = rest;
  return line;
}

std::string withoutHeader(StringRef text) {
  std::string prose;
  while (auto line = nextComment(text))
    if (!line->trim().empty() && !asField(*line))
      prose += line->str() + "\n";
  return prose + text.str();
}

Expected<Header> Header::parse(StringRef text, StringRef file) {
  Header header;
  while (auto line = nextComment(text)) {
    auto field = line->trim().empty() ? std::nullopt : asField(*line);
    if (!field)
      continue;
    auto [key, value] = *field;
    StringRef earlier = header[key];
    header.set(key,
               earlier.empty() ? value.str() : (earlier + "\n" + value).str());
  }
  StringRef version = header["FORMAT"].trim();
  unsigned number = 0;
  if (!version.empty() && (version.getAsInteger(10, number) || number > format))
    return makeError(file + ": error: " +
                     describeLaterFormat(version.take_front(20), format));
  header.set("FORMAT", "");
  return header;
}

StringRef Header::operator[](StringRef key) const {
  for (const auto &[name, value] : fields)
    if (name == key)
      return value;
  return "";
}

void Header::set(StringRef key, StringRef value) {
  auto field = find_if(fields, [&](auto &other) { return other.first == key; });
  if (field == fields.end())
    field = fields.insert(field, {key.str(), ""});
  field->second = value.str();
  if (field->second.empty())
    fields.erase(field);
}

std::string Header::print() const {
  std::string text = "// FORMAT: " + std::to_string(format) + "\n";
  for (auto [key, value] : fields) {
    // MLIR ends a comment at a carriage return too.
    std::ranges::replace_if(
        value, [](unsigned char c) { return c < ' ' && c != '\n'; }, ' ');
    for (StringRef line : split(StringRef(value).rtrim(), '\n'))
      text += ("// " + key + ": " + line).str() + "\n";
  }
  return text;
}

} // namespace assay
