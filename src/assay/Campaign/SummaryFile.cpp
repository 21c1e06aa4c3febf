#include "assay/Campaign/SummaryFile.h"

#include "assay/Campaign/Cause.h"
#include "assay/Support/Files.h"
#include "assay/Support/Formats.h"
#include "assay/Support/Json.h"
#include "assay/Support/Text.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace assay {

static constexpr int64_t summaryFormat = 2;

/// In the order of `Provenance::Ending`.
static constexpr StringLiteral endingNames[] = {"finished", "out-of-time",
                                                "stopped"};

template <typename Strings>
static json::Array toArray(const Strings &strings) {
  return json::Array(map_range(strings, asUTF8));
}

static json::Object toJson(const std::map<std::string, uint64_t> &counts) {
  json::Object object;
  for (const auto &[key, count] : counts)
    object[asUTF8(key)] = count;
  return object;
}

static json::Object toJson(const Tally &tally) {
  return json::Object{{"cases", tally.cases},     {"compared", tally.compared},
                      {"changed", tally.changed}, {"fired", tally.fired},
                      {"judged", tally.judged},   {"refused", tally.refused},
                      {"asked", tally.asked},     {"proved", tally.proved},
                      {"bounded", tally.bounded}};
}

static json::Object toJson(const Variant &variant) {
  return json::Object{{"ops", toArray(variant.ops)},
                      {"stack", asUTF8(variant.stack)},
                      {"first_case", variant.firstCase},
                      {"count", variant.count},
                      {"attracts", variant.attracts},
                      {"pattern", asUTF8(variant.pattern)},
                      {"flaky", variant.isFlaky},
                      {"needs_aliasing", variant.needsAliasing},
                      {"broad", variant.isBroad},
                      {"poison", variant.isPoison},
                      {"earlier_kind", variant.earlierKind == Kind::None
                                           ? ""
                                           : nameOf(variant.earlierKind)},
                      {"earlier_reason", asUTF8(variant.earlierReason)}};
}

static json::Object toJson(const Finding &finding) {
  json::Array variants;
  for (const Variant &variant : finding.variants)
    variants.push_back(toJson(variant));
  return json::Object{{"kind", nameOf(finding.outcome.kind)},
                      {"file", asUTF8(finding.file)},
                      {"ops", finding.opCount},
                      {"count", finding.count},
                      {"known", finding.isKnown},
                      {"pass", asUTF8(finding.outcome.pass)},
                      {"pattern", asUTF8(finding.pattern)},
                      {"cause", asUTF8(finding.cause)},
                      {"pipeline", asUTF8(finding.subject.name())},
                      {"reason", asUTF8(finding.outcome.reason)},
                      {"diff", asUTF8(finding.diff)},
                      {"after", asUTF8(finding.invalidIR)},
                      {"command", asUTF8(finding.command(finding.file))},
                      {"first_cases", json::Array(finding.firstCases)},
                      {"first_ops", toArray(finding.firstOps)},
                      {"variants", std::move(variants)}};
}

static json::Array toJson(const std::map<std::string, PatternCount> &patterns) {
  json::Array all;
  for (const auto &[name, count] : patterns)
    all.push_back(json::Object{{"name", asUTF8(name)},
                               {"tried", count.tried},
                               {"fired", count.fired}});
  return all;
}

static void addProvenance(json::Object &all, const Provenance &provenance) {
  all["id"] = provenance.id;
  all["parts"] = toArray(provenance.parts);
  all["concurrent"] = provenance.isConcurrent;
  all["merged"] = provenance.isMerged;
  all["shards"] = provenance.shards;
  all["shards_present"] = json::Array(provenance.shardsPresent);
  all["ending"] = endingNames[static_cast<size_t>(provenance.ending)];
  all["date"] = provenance.date;
  all["commit"] = asUTF8(provenance.commit);
  all["plugins"] = toArray(provenance.plugins);
}

Error writeSummary(const Summary &summary, const Twine &path) {
  Tally sum = summary.total();
  json::Object all = toJson(sum);
  all["format"] = summaryFormat;
  all["seed"] = summary.seed;
  all["seconds"] = summary.seconds;
  all["complete"] = summary.isComplete();
  all["status"] = summary.strictExitStatus();
  all["warnings"] = toArray(summary.warnings());
  all["mean_ops"] =
      sum.cases ? static_cast<double>(summary.ops) / sum.cases : 0;
  all["op_coverage"] = toJson(summary.opCounts);
  all["acted_on"] = toArray(summary.actedOn);
  all["left_out"] = toArray(summary.leftOut);
  all["unused_seeds"] = summary.unusedSeeds;
  all["patterns"] = toJson(summary.patterns);
  all["fixed"] = toArray(summary.fixed);
  all["not_compared"] = toJson(summary.reasons);
  addProvenance(all, summary.provenance);
  json::Array targets, found;
  for (const Tally &tally : summary.tallies) {
    json::Object one = toJson(tally);
    one["name"] = asUTF8(tally.name);
    one["pipeline"] = asUTF8(tally.pipeline);
    one["findings"] = tally.findings;
    targets.push_back(std::move(one));
  }
  for (const Finding &finding : summary.findings)
    found.push_back(toJson(finding));
  all["targets"] = std::move(targets);
  all["findings"] = std::move(found);
  return writeFileAtomically(
      path, formatv("{0:2}\n", json::Value(std::move(all))).str());
}

Error Summary::write(StringRef folder) const {
  return writeSummary(*this, folder + "/summary.json");
}

/// Leaves `set` as it is if there is no such field.
template <typename Value>
static bool mapSet(json::ObjectMapper &fields, StringLiteral key,
                   std::set<Value> &set) {
  std::vector<Value> values(set.begin(), set.end());
  if (!fields.mapOptional(key, values))
    return false;
  set = {values.begin(), values.end()};
  return true;
}

static bool fromJSON(const json::Value &value, Tally &tally, json::Path path) {
  json::ObjectMapper fields(value, path);
  if (!fields || !fields.map("name", tally.name) ||
      !fields.map("pipeline", tally.pipeline) ||
      !fields.map("cases", tally.cases) ||
      !fields.map("compared", tally.compared) ||
      !fields.map("changed", tally.changed))
    return false;
  // Format 1 has nothing nearer to these.
  tally.fired = tally.changed;
  tally.judged = std::min(tally.changed, tally.compared);
  return fields.mapOptional("fired", tally.fired) &&
         fields.mapOptional("judged", tally.judged) &&
         fields.mapOptional("refused", tally.refused) &&
         fields.mapOptional("asked", tally.asked) &&
         fields.mapOptional("proved", tally.proved) &&
         fields.mapOptional("bounded", tally.bounded);
}

static bool fromJSON(const json::Value &value, Variant &variant,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  std::string earlierKind;
  if (!fields || !fields.mapOptional("earlier_kind", earlierKind))
    return false;
  variant.earlierKind = kindNamed(earlierKind).value_or(Kind::None);
  return fields.mapOptional("earlier_reason", variant.earlierReason) &&
         mapSet(fields, "ops", variant.ops) &&
         fields.map("stack", variant.stack) &&
         fields.map("first_case", variant.firstCase) &&
         fields.map("count", variant.count) &&
         fields.map("attracts", variant.attracts) &&
         fields.mapOptional("pattern", variant.pattern) &&
         fields.mapOptional("needs_aliasing", variant.needsAliasing) &&
         fields.mapOptional("broad", variant.isBroad) &&
         fields.map("poison", variant.isPoison) &&
         fields.mapOptional("flaky", variant.isFlaky);
}

static bool fromJSON(const json::Value &value, Finding &finding,
                     json::Path path) {
  json::ObjectMapper fields(value, path);
  return fields && fields.map("file", finding.file) &&
         fields.map("count", finding.count) &&
         fields.map("known", finding.isKnown) &&
         fields.map("diff", finding.diff) &&
         fields.map("first_cases", finding.firstCases) &&
         mapSet(fields, "first_ops", finding.firstOps) &&
         fields.mapOptional("variants", finding.variants) &&
         fields.mapOptional("pattern", finding.pattern) &&
         fields.mapOptional("cause", finding.cause) &&
         fields.mapOptional("after", finding.invalidIR) &&
         !finding.firstCases.empty();
}

namespace {
struct NamedCount : PatternCount {
  std::string name;

  friend bool fromJSON(const json::Value &value, NamedCount &count,
                       json::Path path) {
    json::ObjectMapper fields(value, path);
    return fields && fields.map("name", count.name) &&
           fields.map("tried", count.tried) && fields.map("fired", count.fired);
  }
};
} // namespace

static bool mapProvenance(json::ObjectMapper &fields, Provenance &provenance) {
  std::string ending(endingNames[0]);
  bool isRead = fields.mapOptional("id", provenance.id) &&
                mapSet(fields, "parts", provenance.parts) &&
                fields.mapOptional("shards", provenance.shards) &&
                fields.mapOptional("merged", provenance.isMerged) &&
                fields.mapOptional("concurrent", provenance.isConcurrent) &&
                mapSet(fields, "shards_present", provenance.shardsPresent) &&
                fields.mapOptional("ending", ending) &&
                fields.mapOptional("date", provenance.date) &&
                fields.mapOptional("commit", provenance.commit) &&
                fields.mapOptional("plugins", provenance.plugins);
  // Whatever else it says, it did not finish.
  const auto *named =
      std::find(std::begin(endingNames), std::end(endingNames) - 1, ending);
  provenance.ending = static_cast<Provenance::Ending>(named - endingNames);
  return isRead;
}

static bool mapSummary(json::ObjectMapper &fields, Summary &summary) {
  double meanOps = 0;
  std::vector<NamedCount> patterns;
  if (!fields.map("seed", summary.seed) ||
      !fields.map("seconds", summary.seconds) ||
      !fields.map("mean_ops", meanOps) ||
      !fields.map("op_coverage", summary.opCounts) ||
      !fields.map("not_compared", summary.reasons) ||
      !fields.mapOptional("fixed", summary.fixed) ||
      !fields.map("targets", summary.tallies) ||
      !fields.map("findings", summary.findings) ||
      !fields.mapOptional("patterns", patterns) ||
      !mapSet(fields, "acted_on", summary.actedOn) ||
      !mapSet(fields, "left_out", summary.leftOut) ||
      !fields.mapOptional("unused_seeds", summary.unusedSeeds))
    return false;
  summary.ops = std::llround(meanOps * summary.total().cases);
  for (const NamedCount &count : patterns)
    summary.patterns[count.name] = {count.tried, count.fired};
  return mapProvenance(fields, summary.provenance);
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
      finding.variants = {{finding.ops, stackOf(finding.outcome),
                           finding.firstCases[0], finding.count}};
    if (finding.cause.empty())
      finding.cause = Cause(finding.outcome, finding.variants[0]).key();
  }
  return Error::success();
}

Expected<Summary> readSummary(const std::string &path,
                              const Environment &environment) {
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
  if (format < 1 || !mapSummary(fields, summary))
    return makeError(path + ": error: " + toString(root.getError()));
  // In format 1, only its contents tell a summary from a copy of it.
  if (summary.provenance.parts.empty())
    summary.provenance.parts = {
        utohexstr(xxh3_64bits(formatv("{0}", *parsed).str()))};
  if (auto error =
          readFindings(summary, sys::path::parent_path(path), environment))
    return error;
  return summary;
}

Expected<Summary> Summary::read(StringRef folder,
                                const Environment &environment) {
  return readSummary((folder + "/summary.json").str(), environment);
}

} // namespace assay
