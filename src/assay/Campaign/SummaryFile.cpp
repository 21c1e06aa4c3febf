// A summary as `summary.json`.

#include "assay/Campaign/Causes.h"
#include "assay/Campaign/Summary.h"
#include "assay/Support/Files.h"
#include "assay/Support/Formats.h"
#include "assay/Support/Json.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay {

static constexpr int64_t summaryFormat = 1;

static json::Object toJson(const std::map<std::string, uint64_t> &counts) {
  json::Object object;
  for (const auto &[key, count] : counts)
    object[asUTF8(key)] = count;
  return object;
}

static json::Object toJson(const Tally &tally) {
  return json::Object{{"cases", tally.cases},
                      {"compared", tally.compared},
                      {"changed", tally.changed}};
}

static json::Object toJson(const Variant &variant) {
  return json::Object{{"ops", json::Array(map_range(variant.ops, asUTF8))},
                      {"stack", asUTF8(variant.stack)},
                      {"first_case", variant.firstCase},
                      {"count", variant.count},
                      {"attracts", variant.attracts}};
}

static json::Object toJson(const Finding &finding) {
  json::Array variants;
  for (const Variant &variant : finding.variants)
    variants.push_back(toJson(variant));
  return json::Object{
      {"kind", nameOf(finding.outcome.kind)},
      {"file", asUTF8(finding.file)},
      {"ops", finding.opCount},
      {"count", finding.count},
      {"known", finding.isKnown},
      {"pass", asUTF8(finding.outcome.pass)},
      {"pipeline", asUTF8(finding.subject.name())},
      {"reason", asUTF8(finding.outcome.reason)},
      {"diff", asUTF8(finding.diff)},
      {"command", asUTF8(finding.command(finding.file))},
      {"first_cases", json::Array(finding.firstCases)},
      {"first_ops", json::Array(map_range(finding.firstOps, asUTF8))},
      {"variants", std::move(variants)}};
}

Error Summary::write(StringRef folder) const {
  Tally sum = total();
  json::Object all = toJson(sum);
  all["format"] = summaryFormat;
  all["seed"] = seed;
  all["seconds"] = seconds;
  all["mean_ops"] = sum.cases ? static_cast<double>(ops) / sum.cases : 0;
  all["op_coverage"] = toJson(opCounts);
  all["fixed"] = json::Array(map_range(fixed, asUTF8));
  all["not_compared"] = toJson(reasons);
  json::Array targets, found;
  for (const Tally &tally : tallies) {
    json::Object one = toJson(tally);
    one["name"] = asUTF8(tally.name);
    one["pipeline"] = asUTF8(tally.pipeline);
    one["findings"] = tally.findings;
    targets.push_back(std::move(one));
  }
  for (const Finding &finding : findings)
    found.push_back(toJson(finding));
  all["targets"] = std::move(targets);
  all["findings"] = std::move(found);
  return writeFileAtomically(
      folder + "/summary.json",
      formatv("{0:2}\n", json::Value(std::move(all))).str());
}

static bool fromJSON(const json::Value &value, Tally &tally, json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("name", tally.name) &&
         fields.map("pipeline", tally.pipeline) &&
         fields.map("cases", tally.cases) &&
         fields.map("compared", tally.compared) &&
         fields.map("changed", tally.changed);
}

static bool fromJSON(const json::Value &value, Variant &variant,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  std::vector<std::string> ops;
  bool ok = fields && fields.map("ops", ops) &&
            fields.map("stack", variant.stack) &&
            fields.map("first_case", variant.firstCase) &&
            fields.map("count", variant.count) &&
            fields.map("attracts", variant.attracts);
  variant.ops = {ops.begin(), ops.end()};
  return ok;
}

static bool fromJSON(const json::Value &value, Finding &finding,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  std::vector<std::string> firstOps;
  bool ok = fields && fields.map("file", finding.file) &&
            fields.map("count", finding.count) &&
            fields.map("known", finding.isKnown) &&
            fields.map("diff", finding.diff) &&
            fields.map("first_cases", finding.firstCases) &&
            fields.map("first_ops", firstOps) &&
            fields.mapOptional("variants", finding.variants);
  finding.firstOps = {firstOps.begin(), firstOps.end()};
  return ok && !finding.firstCases.empty();
}

static Error readFindings(Summary &summary, StringRef folder,
                          const Environment &environment) {
  for (Finding &finding : summary.findings) {
    finding.file = "findings/" + sys::path::filename(finding.file).str();
    auto stored = readCase((folder + "/" + finding.file).str(), environment);
    if (!stored)
      return stored.takeError();
    static_cast<Failure &>(finding) = stored->finding;
    finding.survey(environment);
    if (finding.variants.empty())
      finding.variants = {
          variantOf(finding, finding.firstCases[0], finding.count)};
  }
  return Error::success();
}

Expected<Summary> Summary::read(StringRef folder,
                                const Environment &environment) {
  std::string path = (folder + "/summary.json").str();
  auto parsed = readJson(path);
  if (!parsed)
    return parsed.takeError();

  Summary summary;
  json::Path::Root root("summary");
  json::ObjectMapper fields(*parsed, root);
  int64_t format = 0;
  if (fields && fields.map("format", format) && format > summaryFormat)
    return makeError(
        path + ": error: " + describeLaterFormat(Twine(format), summaryFormat));
  double meanOps = 0;
  if (format < 1 || !fields.map("seed", summary.seed) ||
      !fields.map("seconds", summary.seconds) ||
      !fields.map("mean_ops", meanOps) ||
      !fields.map("op_coverage", summary.opCounts) ||
      !fields.map("not_compared", summary.reasons) ||
      !fields.mapOptional("fixed", summary.fixed) ||
      !fields.map("targets", summary.tallies) ||
      !fields.map("findings", summary.findings))
    return makeError(path + ": error: " + toString(root.getError()));
  summary.ops = std::llround(meanOps * summary.total().cases);
  if (auto error = readFindings(summary, folder, environment))
    return error;
  return summary;
}

Error prepareFolder(StringRef folder) {
  std::string findings = (folder + "/findings").str();
  std::error_code error = sys::fs::create_directories(findings);
  if (!error)
    error = sys::fs::access(findings, sys::fs::AccessMode::Write);
  std::string summary = (folder + "/summary.json").str(), older;
  if (!error && sys::fs::exists(summary)) {
    for (unsigned n = 1; older.empty() || sys::fs::exists(older); ++n)
      older = formatv("{0}/summary.{1}.json", folder, n);
    error = sys::fs::rename(summary, older);
  }
  if (error)
    return makeError("the output folder " + folder +
                     " cannot be written: " + error.message());
  return Error::success();
}

} // namespace assay
