// Gathers the dashboard's data, and puts it in one file with the page.

#include "assay/Report/Commands.h"
#include "assay/Report/PageData.h"
#include "assay/Support/Files.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace assay::report {

static const char pageTemplate[] =
#include "assay/Report/index.html.inc"
    ;
static const char pageStyle[] =
#include "assay/Report/style.css.inc"
    ;
static const char pageScript[] =
#include "assay/Report/scripts.inc"
    ;
static const char chartLibrary[] =
#include "assay/Report/chart.min.js.inc"
    ;

json::Object describeStamp(StringRef commit, StringRef date) {
  return json::Object{{"commit", abbreviateCommit(commit)},
                      {"date", date.str()}};
}

static json::Array describeScores(ArrayRef<Score> scores) {
  std::map<std::string, json::Array> byName;
  for (const Score &score : scores) {
    json::Object point = describeStamp(score.commit, score.date);
    point["found"] = score.found;
    point["total"] = score.total;
    byName[score.name].push_back(std::move(point));
  }
  json::Array described;
  for (auto &[name, points] : byName)
    described.push_back(
        json::Object{{"name", name}, {"points", std::move(points)}});
  return described;
}

static Expected<json::Value> gatherData(ArrayRef<std::string> paths,
                                        raw_ostream &err) {
  Expected<Inputs> inputs = readInputs(paths, err);
  if (!inputs)
    return inputs.takeError();
  Expected<std::vector<Campaign>> campaigns = readCampaigns(*inputs, err);
  if (!campaigns)
    return campaigns.takeError();
  json::Array planted;
  for (const std::string &path : inputs->plantedFiles) {
    if (Expected<json::Object> file = readPlanted(path))
      planted.push_back(std::move(*file));
    else if (Error error = inputs->skip(file.takeError(), err))
      return error;
  }
  return json::Object{{"threshold", Thresholds().time},
                      {"machines", describeMachines(inputs->runs)},
                      {"subjects", describeSubjects(*campaigns)},
                      {"causes", describeCauses(*campaigns)},
                      {"scores", describeScores(inputs->scores)},
                      {"planted", std::move(planted)},
                      {"skipped", inputs->skipped}};
}

/// JSON without any '<', so that nothing in it can end its script element.
static std::string embedInHtml(const json::Value &data) {
  std::string escaped;
  for (char c : formatv("{0}", data).str())
    escaped += c == '<' ? StringRef("\\u003c") : StringRef(&c, 1);
  return escaped;
}

/// Fills the template's @NAME@ holes in one pass, so that none is looked for in
/// what was filled in.
static std::string renderPage(const json::Value &data) {
  std::string json = embedInHtml(data);
  std::pair<StringRef, StringRef> holes[] = {{"@STYLE@", pageStyle},
                                             {"@DATA@", json},
                                             {"@CHART_JS@", chartLibrary},
                                             {"@SCRIPT@", pageScript}};
  std::string page;
  StringRef rest = pageTemplate;
  for (auto [hole, contents] : holes) {
    auto [before, after] = rest.split(hole);
    page += before;
    page += contents;
    rest = after;
  }
  return page += rest;
}

int report(const ReportOptions &options, raw_ostream &out, raw_ostream &err) {
  if (options.paths.empty() || options.outputFolder.empty())
    return fail("something to report on and an output folder are needed", err);
  Expected<json::Value> data = gatherData(options.paths, err);
  if (!data)
    return fail(data.takeError(), err);
  SmallString<128> path(options.outputFolder);
  sys::path::append(path, "index.html");
  if (Error error = writeFileAtomically(path, renderPage(*data)))
    return fail(std::move(error), err);
  out << path << "\n";
  return 0;
}

} // namespace assay::report
