// Decides everything that the page says; page/dashboard.js only draws it.

#include "assay/Report/Campaigns.h"
#include "assay/Report/Commands.h"
#include "assay/Report/Compare.h"
#include "assay/Report/Statistics.h"
#include "assay/Support/Files.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace llvm;

namespace assay::report {

static const char pageTemplate[] =
#include "assay/Report/index.html.inc"
    ;
static const char pageStyle[] =
#include "assay/Report/style.css.inc"
    ;
static const char pageScript[] =
#include "assay/Report/dashboard.js.inc"
    ;
static const char chartLibrary[] =
#include "assay/Report/chart.min.js.inc"
    ;

/// Whole picoseconds take a third of the digits that seconds would.
static int64_t toPicoseconds(double seconds) {
  return std::llround(std::min(seconds, 1e6) * 1e12);
}

static json::Array describeRatios(const Run &run) {
  json::Array rows;
  for (const Pairing &pairing : pairWithPeers(run))
    rows.push_back(json::Object{{"name", pairing.name},
                                {"subject", pairing.ours->subject},
                                {"size", pairing.ours->size},
                                {"peer", pairing.peer->variant},
                                {"seconds", median(pairing.ours->seconds)},
                                {"peerSeconds", median(pairing.peer->seconds)},
                                {"opsPerSecond", pairing.ours->opsPerSecond},
                                {"peakBytes", pairing.ours->peakBytes},
                                {"speedup", pairing.getSpeedup()}});
  return rows;
}

static json::Array describeScaling(const Run &run) {
  std::map<std::string, std::map<std::string, std::vector<Timing>>> subjects;
  for (const auto &[name, series] : run.benchmarks)
    if (series.size > 0 && !series.seconds.empty())
      subjects[series.subject][series.variant].push_back(
          {double(*series.size), median(series.seconds)});
  json::Array charts;
  for (auto &[subject, variants] : subjects) {
    json::Array curves;
    for (auto &[variant, timings] : variants) {
      llvm::sort(timings, [](Timing a, Timing b) { return a.size < b.size; });
      std::optional<Growth> growth = fitGrowth(timings);
      if (!growth)
        continue;
      json::Array points;
      for (Timing timing : timings)
        points.push_back(
            json::Object{{"x", timing.size}, {"y", timing.seconds}});
      curves.push_back(json::Object{
          {"variant", variant},
          {"isPeer", variant != "assay" && variants.contains("assay")},
          {"points", std::move(points)},
          {"exponent", growth->exponent},
          {"superlinear", growth->superlinear}});
    }
    if (!curves.empty())
      charts.push_back(
          json::Object{{"name", subject}, {"curves", std::move(curves)}});
  }
  return charts;
}

/// One machine's runs, oldest first. Each is judged against the one before.
static json::Object describeMachine(ArrayRef<const Run *> runs) {
  json::Array labels;
  json::Array problems;
  // A point is [run, lower quartile, median, upper quartile, regressed].
  std::map<std::string, json::Array> points;
  for (auto [i, run] : enumerate(runs)) {
    labels.push_back(
        json::Object{{"commit", run->commit}, {"date", run->date}});
    StringSet<> regressed;
    // Against nothing, the first run can still have failed.
    Run none;
    for (const Change &change :
         compareRuns(i ? *runs[i - 1] : none, *run, {})) {
      if (change.isBad())
        regressed.insert(change.name);
      if (change.isBad() && run == runs.back())
        problems.push_back(change.name + ": " + change.description);
    }
    for (const auto &[name, series] : run->benchmarks)
      if (!series.seconds.empty())
        points[name].push_back(
            json::Array{i, toPicoseconds(quantile(series.seconds, 0.25)),
                        toPicoseconds(median(series.seconds)),
                        toPicoseconds(quantile(series.seconds, 0.75)),
                        int(regressed.contains(name))});
  }
  json::Array history;
  for (auto &[name, series] : points)
    history.push_back(
        json::Object{{"name", name}, {"points", std::move(series)}});
  return json::Object{{"name", runs.back()->machine},
                      {"runs", std::move(labels)},
                      {"regressions", std::move(problems)},
                      {"ratios", describeRatios(*runs.back())},
                      {"scaling", describeScaling(*runs.back())},
                      {"history", std::move(history)}};
}

/// The machine with the latest run comes first.
static json::Array describeMachines(ArrayRef<Run> runs) {
  std::map<std::string, std::vector<const Run *>> byMachine;
  for (const Run &run : runs)
    byMachine[run.machine].push_back(&run);
  json::Array machines;
  for (const Run &run : reverse(runs))
    if (byMachine[run.machine].back() == &run)
      machines.push_back(describeMachine(byMachine[run.machine]));
  return machines;
}

static Expected<json::Value> gatherData(ArrayRef<std::string> paths,
                                        raw_ostream &err) {
  Expected<Inputs> inputs = readInputs(paths, err);
  if (!inputs)
    return inputs.takeError();
  json::Array campaigns;
  json::Array planted;
  for (const std::string &path : inputs->campaignFiles) {
    if (Expected<json::Object> file = readCampaignFile(path)) {
      json::Array &list = file->get("faults") ? planted : campaigns;
      list.push_back(std::move(*file));
    } else if (Error error = inputs->skip(path, file.takeError(), err)) {
      return error;
    }
  }
  return json::Object{{"machines", describeMachines(inputs->runs)},
                      {"campaigns", std::move(campaigns)},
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
