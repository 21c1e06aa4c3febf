#include "assay/Report/Stored.h"

#include "assay/Support/Files.h"
#include "assay/Support/Formats.h"
#include "assay/Support/Json.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace assay::report {

char LaterFormatError::ID;

Error makeFileError(StringRef path, const Twine &message) {
  return makeError(path + ": error: " + message);
}

Error checkFormat(StringRef path, const json::Value *version, unsigned latest) {
  int64_t number = version ? version->getAsInteger().value_or(0) : 0;
  if (number < 1)
    return makeFileError(path, "the format's version is missing or invalid");
  if (number > latest)
    return make_error<LaterFormatError>(
        path + ": error: " + describeLaterFormat(Twine(number), latest),
        inconvertibleErrorCode());
  return Error::success();
}

Expected<json::Object> readJsonObject(StringRef path) {
  Expected<json::Value> value = readJson(path);
  if (!value)
    return value.takeError();
  if (!value->getAsObject())
    return makeFileError(path, "not a JSON object");
  return std::move(*value->getAsObject());
}

std::string fingerprint(StringRef text) {
  return utohexstr(xxh3_64bits(text), /*LowerCase=*/true, 16);
}

std::string nameByContents(StringRef date, StringRef contents) {
  std::string stamp = date.str();
  erase_if(stamp, [](char c) { return !isAlnum(c); });
  return stamp + "-" + fingerprint(contents);
}

Expected<std::string> store(StringRef history, StringRef date,
                            json::Object document) {
  std::string text = formatv("{0}\n", json::Value(std::move(document)));
  SmallString<128> path(history);
  sys::path::append(path, nameByContents(date, text) + ".json");
  if (Error error = writeFileAtomically(path, text))
    return error;
  return std::string(path);
}

std::string formatDate(time_t time) {
  tm parts{};
  gmtime_r(&time, &parts);
  char text[32];
  return {text, strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", &parts)};
}

std::string currentDate() { return formatDate(std::time(nullptr)); }

std::optional<time_t> parseDate(StringRef text) {
  tm parts{};
  if (!strptime(text.str().c_str(), "%Y-%m-%dT%H:%M:%S%z", &parts) &&
      !strptime(text.str().c_str(), "%Y-%m-%d %H:%M:%S", &parts))
    return std::nullopt;
  time_t offset = parts.tm_gmtoff;
  return timegm(&parts) - offset;
}

bool isLongBefore(StringRef earlier, StringRef later) {
  constexpr time_t week = time_t(7) * 24 * 60 * 60;
  return parseDate(later).value_or(0) - parseDate(earlier).value_or(0) > week;
}

} // namespace assay::report
