// Decides everything that the page says; the scripts in page/ only draw it.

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
#include "assay/Report/parts.js.inc"
// The second script builds on the first.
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
  // The fastest repetitions are the least disturbed.
  for (const auto &[name, series] : run.benchmarks)
    if (series.size > 0 && !series.seconds.empty())
      subjects[series.subject][series.variant].push_back(
          {double(*series.size), quantile(series.seconds, 0.1)});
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
          {"isPeer",
           variant != ourVariant && variants.contains(ourVariant.str())},
          {"points", std::move(points)},
          {"exponent", growth->exponent},
          {"superlinear", growth->superlinear && variant != wholePipeline}});
    }
    if (!curves.empty())
      charts.push_back(
          json::Object{{"name", subject}, {"curves", std::move(curves)}});
  }
  return charts;
}

namespace {
/// One benchmark in one run.
struct Point {
  size_t run;
  const Series *series;
  bool regressed;
};
} // namespace

/// Draws what the gate judges: calibrated time, at the time that they usually
/// take.
static json::Object describeHistory(const std::string &name,
                                    ArrayRef<Point> points, const Run &latest) {
  std::vector<double> units;
  for (const Point &point : points)
    if (!point.series->calibrated.empty())
      units.push_back(median(point.series->seconds) /
                      median(point.series->calibrated));
  double unit = units.empty() ? 0 : median(units);
  json::Array rows;
  for (const Point &point : points) {
    auto at = [&, series = point.series](double fraction) {
      return toPicoseconds(series->calibrated.empty()
                               ? quantile(series->seconds, fraction)
                               : quantile(series->calibrated, fraction) * unit);
    };
    rows.push_back(json::Array{point.run, at(0.25), at(0.5), at(0.75),
                               int(point.regressed)});
  }
  const Series &series = *points.back().series;
  return json::Object{{"name", name},
                      {"isPeer", isPeer(series, latest)},
                      {"opsPerSecond", series.opsPerSecond},
                      {"peakBytes", series.peakBytes},
                      {"points", std::move(rows)}};
}

/// One machine's runs, oldest first. Each is judged against those before.
static json::Object describeMachine(ArrayRef<const Run *> runs) {
  json::Array labels;
  json::Array problems;
  std::map<std::string, std::vector<Point>> points;
  for (auto [i, run] : enumerate(runs)) {
    labels.push_back(
        json::Object{{"commit", run->commit}, {"date", run->date}});
    StringSet<> regressed;
    for (const Change &change : compareRuns(runs.take_front(i), *run, {})) {
      if (change.isBad())
        regressed.insert(change.name);
      if (change.isBad() && run == runs.back())
        problems.push_back(json::Object{{"name", change.name},
                                        {"description", change.description}});
    }
    for (const auto &[name, series] : run->benchmarks)
      if (!series.seconds.empty())
        points[name].push_back({i, &series, regressed.contains(name)});
  }
  json::Array history;
  for (const auto &[name, series] : points)
    history.push_back(describeHistory(name, series, *runs[series.back().run]));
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
    if (isAgainstPlantedFault(path))
      continue;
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
