#include "assay/Report/Campaigns.h"

#include "assay/Report/History.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay::report {

/// Keeps an unreduced finding from swamping the page.
constexpr size_t maxShownBytes = 64 << 10;

/// Takes from `value` the fields of `shape`, which gives their types and their
/// defaults. An array there holds the shape of its elements, and an empty
/// object stands for a table of numbers.
static Expected<json::Value> conform(const json::Value *value,
                                     const json::Value &shape, StringRef key) {
  if (value && value->kind() == json::Value::Null)
    value = nullptr;
  if (value && value->kind() != shape.kind())
    return createStringError("'" + key + "' has the wrong type");
  if (const json::Array *elementShape = shape.getAsArray()) {
    json::Array elements;
    for (size_t i = 0; value && i < value->getAsArray()->size(); ++i) {
      auto element =
          conform(&(*value->getAsArray())[i], elementShape->front(), key);
      if (!element)
        return element;
      elements.push_back(std::move(*element));
    }
    return elements;
  }
  if (!value || !shape.getAsObject())
    return value ? *value : shape;
  json::Object fields = *shape.getAsObject();
  if (fields.empty())
    for (const auto &entry : *value->getAsObject())
      fields[entry.first.str()] = 0;
  for (auto &[name, field] : fields) {
    auto conformed = conform(value->getAsObject()->get(name), field, name);
    if (!conformed)
      return conformed;
    field = std::move(*conformed);
  }
  return fields;
}

static json::Value getShape(bool planted) {
  return cantFail(json::parse(planted ? R"({
    "faults": [{"name": "", "found": false, "seconds": 0, "ops": 0}]})"
                                      : R"({
    "cases": 0, "compared": 0, "changed": 0, "mean_ops": 0, "seconds": 0,
    "op_coverage": {},
    "targets": [{"name": "", "pipeline": "", "cases": 0, "compared": 0,
                 "changed": 0, "findings": 0}],
    "findings": [{"kind": "", "file": "", "ops": 0, "count": 0, "pipeline": "",
                  "reason": "", "known": false, "diff": "", "command": ""}]})"));
}

/// The page gets published, so it shows nothing from outside the campaign.
static std::string readFinding(StringRef folder, StringRef file) {
  SmallString<128> path;
  if (sys::fs::real_path(folder + "/" + file, path) ||
      !path.starts_with((folder + "/").str()) ||
      !sys::fs::is_regular_file(path))
    return "(not in the campaign's folder)";
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return "(" + buffer.getError().message() + ")";
  StringRef text = (*buffer)->getBuffer();
  return asUTF8(text.take_front(maxShownBytes)) +
         (text.size() > maxShownBytes ? "\n(cut short)" : "");
}

Expected<json::Object> readCampaignFile(StringRef path) {
  Expected<json::Object> file = readJsonObject(path);
  if (!file)
    return file;
  int64_t version = file->getInteger("format").value_or(0);
  if (version > formatVersion)
    return make_error<LaterFormatError>(version);
  if (version < 1)
    return createStringError("'format' is missing, or not a version");
  bool planted = sys::path::filename(path) == "planted.json";
  json::Value raw = std::move(*file);
  Expected<json::Value> conformed = conform(&raw, getShape(planted), "");
  if (!conformed)
    return conformed.takeError();

  SmallString<128> folder;
  StringRef parent = sys::path::parent_path(path);
  if (auto code = sys::fs::real_path(parent.empty() ? "." : parent, folder))
    return errorCodeToError(code);
  json::Object campaign = std::move(*conformed->getAsObject());
  campaign["name"] = asUTF8(sys::path::filename(folder));
  if (json::Array *findings = campaign.getArray("findings"))
    for (json::Value &value : *findings) {
      json::Object &finding = *value.getAsObject();
      std::string ir = readFinding(folder, *finding.getString("file"));
      finding["ir"] = std::move(ir);
    }
  return campaign;
}

bool isAgainstPlantedFault(StringRef path) {
  SmallString<128> real;
  if (sys::path::filename(path) != "summary.json" ||
      sys::fs::real_path(path, real))
    return false;
  StringRef folder = sys::path::parent_path(real);
  std::optional<json::Object> score = expectedToOptional(readCampaignFile(
      (sys::path::parent_path(folder) + "/planted.json").str()));
  return score &&
         any_of(*score->getArray("faults"), [&](const json::Value &fault) {
           return fault.getAsObject()->getString("name") ==
                  sys::path::filename(folder);
         });
}

} // namespace assay::report
