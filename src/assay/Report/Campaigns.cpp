#include "assay/Report/Campaigns.h"

#include "assay/Support/Files.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay::report {

constexpr unsigned latestSummaryFormat = 2;
constexpr StringLiteral summaryShape = R"({
  "name": "", "id": "", "parts": [""], "date": "", "commit": "", "seed": 0,
  "complete": true, "status": 0, "warnings": [""], "plugins": [""],
  "cases": 0, "compared": 0, "changed": 0, "fired": -1, "judged": -1,
  "mean_ops": 0, "seconds": 0, "op_coverage": {}, "not_compared": {},
  "patterns": [{"name": "", "tried": 0, "fired": 0}], "fixed": [""],
  "targets": [{"name": "", "pipeline": "", "cases": 0, "compared": 0,
               "changed": 0, "fired": -1, "judged": -1, "findings": 0}],
  "findings": [{"kind": "", "file": "", "ops": 0, "count": 0, "pipeline": "",
                "reason": "", "known": false, "diff": "", "command": "",
                "cause": "", "pattern": "", "after": ""}]})";

constexpr unsigned latestPlantedFormat = 1;
constexpr StringLiteral plantedShape = R"({
  "name": "",
  "faults": [{"name": "", "found": false, "seconds": 0, "ops": 0}]})";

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

static std::string getRealPath(const Twine &path) {
  SmallString<128> real;
  return sys::fs::real_path(path, real) ? "" : std::string(real);
}

static StringRef getFolder(StringRef path) {
  return sys::path::has_parent_path(path) ? sys::path::parent_path(path) : ".";
}

/// The fields of `shape` in `file`, which was read from `path`. The `name` is
/// by default that of its folder.
static Expected<json::Object> takeFields(const json::Object &file,
                                         StringRef path, unsigned latestFormat,
                                         StringRef shape) {
  if (Error error = checkFormat(path, file.get("format"), latestFormat))
    return error;
  json::Value whole = json::Object(file);
  Expected<json::Value> taken =
      conform(&whole, cantFail(json::parse(shape)), "");
  if (!taken)
    return makeFileError(path, toString(taken.takeError()));
  json::Object &fields = *taken->getAsObject();
  if (fields.getString("name") == "")
    fields["name"] = asUTF8(sys::path::filename(getRealPath(getFolder(path))));
  return std::move(fields);
}

Expected<json::Object> readPlanted(StringRef path) {
  Expected<json::Object> file = readJsonObject(path);
  if (!file)
    return file;
  return takeFields(*file, path, latestPlantedFormat, plantedShape);
}

StringRef Campaign::getText(StringRef key) const {
  return fields.getString(key).value_or("");
}

int64_t Campaign::getCount(StringRef key) const {
  return fields.getInteger(key).value_or(0);
}

const json::Array &Campaign::getList(StringRef key) const {
  return *fields.getArray(key);
}

std::optional<std::string> Campaign::readOwnFile(StringRef file) const {
  std::string path = getRealPath(folder + "/" + file);
  if (!path.starts_with(getRealPath(folder) + "/") ||
      !sys::fs::is_regular_file(path))
    return std::nullopt;
  return expectedToOptional(readFile(path));
}

static sys::TimePoint<> getModificationTime(const Twine &path) {
  sys::fs::file_status status;
  if (sys::fs::status(path, status))
    return {};
  return status.getLastModificationTime();
}

/// A summary without a date gets that of its file, and one without parts a hash
/// of its contents.
static Expected<Campaign> parseCampaign(const json::Object &file,
                                        StringRef path) {
  Campaign campaign{getFolder(path).str()};
  if (Error error = takeFields(file, path, latestSummaryFormat, summaryShape)
                        .moveInto(campaign.fields))
    return error;
  if (unsigned n = 0;
      to_integer(sys::path::stem(path).split('.').second, n, 10))
    campaign.generation = n;
  campaign.fields["date"] =
      formatDate(parseDate(campaign.getText("date"))
                     .value_or(sys::toTimeT(getModificationTime(path))));
  if (campaign.getList("parts").empty())
    campaign.fields["parts"] = json::Array{
        fingerprint(formatv("{0}", json::Value(json::Object(file))).str())};
  return campaign;
}

/// Whether a planted.json in the folder above scores the campaign at `path`.
static bool isAgainstPlantedFault(StringRef path) {
  std::string folder = getRealPath(getFolder(path));
  std::optional<json::Object> score = expectedToOptional(
      readPlanted((sys::path::parent_path(folder) + "/planted.json").str()));
  return score &&
         any_of(*score->getArray("faults"), [&](const json::Value &fault) {
           return fault.getAsObject()->getString("name") ==
                  sys::path::filename(folder);
         });
}

/// Keeps no campaign whose parts are all in another. Of two copies, the one in
/// a history knows more.
static void dropCounted(std::vector<Campaign> &campaigns) {
  auto getRank = [](const Campaign &campaign) {
    bool isRecorded = campaign.getText("name") !=
                      sys::path::filename(getRealPath(campaign.folder));
    return std::tuple(campaign.getList("parts").size(), isRecorded,
                      !campaign.generation, campaign.folder);
  };
  llvm::sort(campaigns, [&](const Campaign &lhs, const Campaign &rhs) {
    return getRank(lhs) > getRank(rhs);
  });
  std::set<std::string> counted;
  erase_if(campaigns, [&](const Campaign &campaign) {
    size_t before = counted.size();
    for (const json::Value &part : campaign.getList("parts"))
      counted.emplace(part.getAsString().value_or(""));
    return counted.size() == before;
  });
}

/// Summaries of format 1 do not say what they were merged from. Among those of
/// one seed and subject, the merged one has the sums of the others.
static void dropShardsWithoutId(std::vector<Campaign> &campaigns) {
  std::map<std::string, std::vector<Campaign>> groups;
  std::vector<Campaign> kept;
  for (Campaign &campaign : campaigns) {
    std::string key =
        formatv("{0} {1}", *campaign.fields.get("seed"), campaign.getSubject());
    bool mayBeShard = campaign.getText("id").empty() && !campaign.generation;
    (mayBeShard ? groups[key] : kept).push_back(std::move(campaign));
  }
  for (std::vector<Campaign> &group : make_second_range(groups)) {
    auto merged = find_if(group, [&](const Campaign &candidate) {
      return all_of(std::array{"cases", "compared", "changed"}, [&](auto key) {
        double sum = 0;
        for (const Campaign &campaign : group)
          sum += campaign.getCount(key);
        return sum == 2.0 * candidate.getCount(key);
      });
    });
    if (group.size() > 2 && merged != group.end())
      kept.push_back(std::move(*merged));
    else
      llvm::move(group, std::back_inserter(kept));
  }
  campaigns = std::move(kept);
}

std::string Campaign::getSubject() const {
  std::set<StringRef> names;
  for (const json::Value &target : getList("targets"))
    names.insert(target.getAsObject()->getString("name").value_or(""));
  return names.empty() ? getText("name").str() : join(names, ", ");
}

Expected<std::vector<Campaign>> readCampaigns(Inputs &inputs,
                                              raw_ostream &err) {
  std::vector<Campaign> campaigns;
  for (const std::string &path : inputs.summaryFiles) {
    if (isAgainstPlantedFault(path))
      continue;
    Expected<json::Object> file = readJsonObject(path);
    Expected<Campaign> campaign =
        file ? parseCampaign(*file, path) : file.takeError();
    if (campaign)
      campaigns.push_back(std::move(*campaign));
    else if (Error error = inputs.skip(campaign.takeError(), err))
      return error;
  }
  dropCounted(campaigns);
  dropShardsWithoutId(campaigns);
  // Dates are only good to the second.
  auto getOrder = [](const Campaign &campaign) {
    return std::tuple(campaign.getText("date"),
                      campaign.generation.value_or(UINT_MAX),
                      getModificationTime(campaign.folder + "/summary.json"),
                      campaign.folder);
  };
  llvm::sort(campaigns, [&](const Campaign &lhs, const Campaign &rhs) {
    return getOrder(lhs) < getOrder(rhs);
  });
  return campaigns;
}

static Error copyFindings(const Campaign &campaign, StringRef to) {
  for (const json::Value &finding : campaign.getList("findings")) {
    StringRef file = finding.getAsObject()->getString("file").value_or("");
    std::optional<std::string> text = campaign.readOwnFile(file);
    if (text && sys::path::parent_path(file) == "findings")
      if (Error error = writeFileAtomically(to + "/" + file, *text))
        return error;
  }
  return Error::success();
}

Expected<std::string> recordCampaign(const RecordOptions &options) {
  std::string path = options.results + "/summary.json";
  Expected<json::Object> file = readJsonObject(path);
  Expected<Campaign> campaign =
      file ? parseCampaign(*file, path) : file.takeError();
  if (!campaign)
    return campaign.takeError();
  for (StringRef key : {"name", "date", "parts", "fixed"})
    (*file)[key] = *campaign->fields.get(key);
  (*file)["commit"] = asUTF8(options.commit);
  for (const std::string &fixed : options.fixed)
    file->getArray("fixed")->push_back(asUTF8(fixed));

  // Named by its parts, so that recording it again replaces it.
  std::string name =
      nameByContents(campaign->getText("date"),
                     formatv("{0}", *campaign->fields.get("parts")).str());
  std::string folder = options.history + "/campaigns/" + name;
  // The summary comes last, so that it never lists a finding that is not there.
  if (Error error = copyFindings(*campaign, folder))
    return error;
  if (Error error = writeFileAtomically(
          folder + "/summary.json",
          formatv("{0:2}\n", json::Value(std::move(*file))).str()))
    return error;
  return folder;
}

} // namespace assay::report
